# Neo4j for wsd. docs/neo4j.md has the tour.
#
#   export NEO4J_PASSWORD=...   (8 characters or more, without a slash)
#   export NEO4J_URI=bolt://127.0.0.1:7687
#   docker compose up --detach --wait
services:
  neo4j:
    image: neo4j:5.26.30-community
    ports:
      - "127.0.0.1:7474:7474" # Browser
      - "127.0.0.1:7687:7687" # Bolt
    volumes:
      - neo4j-data:/data
    environment:
      NEO4J_AUTH: "neo4j/${NEO4J_PASSWORD:?set NEO4J_PASSWORD to a password of 8 characters or more}"
      NEO4J_server_memory_heap_max__size: 2g
      NEO4J_server_memory_pagecache_size: 512m
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      # Browser would otherwise load an analytics script before it learns that telemetry is off.
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline';
        base-uri 'none'; object-src 'none'; frame-ancestors 'none'; connect-src 'self' ws://127.0.0.1:* ws://localhost:*
      # cypher/style.grass, which Browser applies when it connects.
      NEO4J_browser_post__connect__cmd: >-
        style {"node":{"diameter":"50px","color":"#D9DCE1","border-color":"#B4B9C2","border-width":"2px","text-color-internal":"#2A2C34","font-size":"12px"},
        "relationship":{"color":"#A5ABB6","shaft-width":"1px","font-size":"10px","padding":"3px","text-color-external":"#000000","text-color-internal":"#FFFFFF","caption":"<type>"},
        "node.Word":{"color":"#C9E7DD","border-color":"#7DBFA8","diameter":"65px","caption":"{lemma}"},
        "node.Sense":{"color":"#F1F2F4","diameter":"80px","font-size":"10px","caption":"{key}"},
        "node.Synset":{"color":"#F1F2F4","diameter":"100px","caption":"{name}"},
        "node.Run":{"color":"#2A2C34","border-color":"#000000","text-color-internal":"#FFFFFF","caption":"run {id}"},
        "node.Token":{"color":"#1F6FC5","border-color":"#15508F","text-color-internal":"#FFFFFF","diameter":"80px","font-size":"16px","caption":"{text}"},
        "node.Ranked":{"color":"#CFE0F3","border-color":"#8FB2D9","caption":"{name}{key}"},
        "node.Chosen":{"color":"#FFB020","border-color":"#B86E00","border-width":"4px","caption":"{name}{key}"},
        "relationship.CANDIDATE":{"color":"#1F6FC5","caption":"rank {rank}"},
        "relationship.GLOSS":{"color":"#7DBFA8","caption":"GLOSS"}}
    healthcheck:
      # cypher-shell takes the login from its environment, so the password is in no process's arguments.
      test: ["CMD-SHELL", 'NEO4J_USERNAME=neo4j NEO4J_PASSWORD="$${NEO4J_AUTH#neo4j/}" cypher-shell "RETURN 1"']
      interval: 15s
      timeout: 20s
      retries: 8
      start_period: 30s
    stop_grace_period: 2m

volumes:
  neo4j-data:
