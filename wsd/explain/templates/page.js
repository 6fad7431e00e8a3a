"use strict";
// Draws the selected candidate's paths. Text reaches only the canvas and textContent, never markup.
const graphs = JSON.parse(document.getElementById("graphs").textContent);
const cards = [...document.querySelectorAll(".wsd-candidate")];
const caption = document.getElementById("caption");
const nodes = new vis.DataSet();
const edges = new vis.DataSet();
const network = new vis.Network(document.getElementById("graph"), { nodes, edges }, {
  physics: false,
  interaction: { hover: true },
  nodes: { shape: "box", margin: 8, font: { size: 15, face: "system-ui, sans-serif" } },
  edges: {
    smooth: false,
    arrows: { to: { enabled: true, scaleFactor: 0.6 } },
    widthConstraint: { maximum: 80 },
    color: { color: "#98a4b3", hover: "#1c2430", highlight: "#1c2430" },
    font: { size: 12, color: "#4a5565", face: "system-ui, sans-serif", background: "#fff", strokeWidth: 0 },
  },
});
const paint = (background, border) =>
  ({ background, border, hover: { background, border: "#1c2430" }, highlight: { background, border: "#1c2430" } });
const [WORD, SYNSET, CANDIDATE] = [paint("#ffe3a8", "#f59f00"), paint("#eef2f7", "#98a4b3"), paint("#c3e6cb", "#2b8a3e")];
let hint = "";

function draw(graph) {
  const drawn = new Map();
  const links = new Map();
  const votes = graph.votes.filter((vote) => vote.path);
  // Each vote has a lane. Lanes run down the page or, when there are many, across it.
  const place = (lane, level) => (votes.length > 5 ? { x: level * 260, y: lane * 75 } : { x: lane * 190, y: level * 115 });
  const synset = ({ id, name, definition }, position, color) => {
    if (!drawn.has(`s${id}`)) drawn.set(`s${id}`, { id: `s${id}`, label: name, about: `${name}: ${definition}`, ...position, color });
    return `s${id}`;
  };
  const strongest = Math.max(...graph.votes.map((vote) => vote.share));
  const link = (from, to, label, share) => {
    const id = `${from} ${to}`;
    links.set(id, { id, from, to, label, width: Math.min((links.get(id)?.width ?? 1) + (3 * share) / strongest, 5) });
  };
  synset(graph, place((votes.length - 1) / 2, 0), CANDIDATE);
  votes.forEach(({ label, share, path }, at) => {
    let level = -path.steps.length;
    const about = `${label} points. A walk from this word takes this path with probability ${path.probability.toPrecision(2)}.`;
    drawn.set(`w${at}`, { id: `w${at}`, label, about, ...place(at, level - 1), color: WORD });
    let last = synset(path.start, place(at, level), SYNSET);
    link(`w${at}`, last, "has the sense", share);
    for (const step of path.steps) {
      const next = synset(step.to, place(at, ++level), SYNSET);
      link(last, next, step.phrase, share);
      last = next;
    }
  });
  edges.clear();
  nodes.clear();
  nodes.add([...drawn.values()]);
  edges.add([...links.values()]);
  network.fit({ maxZoomLevel: 1.2 });
  hint = votes.length
    ? "The strongest path from each word that votes for this sense. Point at a node for its definition; drag, scroll to zoom, or select another sense."
    : "No word of the context votes for this sense.";
  caption.textContent = hint;
}

function select(index) {
  cards.forEach((card, at) => card.setAttribute("aria-pressed", at === index));
  const voters = new Set(graphs[index].votes.flatMap((vote) => vote.starts));
  for (const word of document.querySelectorAll(".wsd-word:not(.wsd-target)")) {
    word.classList.toggle("wsd-voter", voters.has(Number(word.dataset.start)));
  }
  draw(graphs[index]);
}

network.on("hoverNode", ({ node }) => { caption.textContent = nodes.get(node).about; });
network.on("blurNode", () => { caption.textContent = hint; });
network.on("click", ({ nodes: [node] }) => { caption.textContent = node ? nodes.get(node).about : hint; });
cards.forEach((card, at) => {
  card.tabIndex = 0;
  card.setAttribute("role", "button");
  card.addEventListener("click", () => select(at));
  card.addEventListener("keydown", (event) => {
    if (event.key === "Enter" || event.key === " ") {
      event.preventDefault();
      select(at);
    }
  });
});
const text = document.querySelector(".wsd-text");
text.scrollTop = document.querySelector(".wsd-target").offsetTop - text.clientHeight / 2;
select(0);
