openapi: 3.1.0
info:
  title: Engram
  version: "1"
  description: Documents in, answers with evidence out. Every error is an RFC 9457 problem document.
security: [{}, {key: []}]
paths:
  /v1/spaces:
    get:
      operationId: listSpaces
      summary: List the spaces, by name
      parameters: [{$ref: "#/components/parameters/after"}]
      responses:
        "200":
          description: Every space
          content:
            application/json:
              schema:
                type: object
                required: [spaces]
                properties:
                  spaces: {type: array, items: {$ref: "#/components/schemas/Space"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/spaces/{space}:
    parameters: [{$ref: "#/components/parameters/space"}]
    get:
      operationId: getSpace
      summary: Get a space
      parameters: [{$ref: "#/components/parameters/after"}]
      responses:
        "200":
          description: The space
          content: {application/json: {schema: {$ref: "#/components/schemas/Space"}}}
        default: {$ref: "#/components/responses/Problem"}
    put:
      operationId: createSpace
      summary: Make a space, bound to the service's model
      responses:
        "201": {description: It was made}
        "204": {description: "It existed, and keeps its model"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: dropSpace
      summary: Remove a space with all that it holds
      responses:
        "204": {description: It was removed}
        default: {$ref: "#/components/responses/Problem"}
  /v1/spaces/{space}/documents:
    parameters: [{$ref: "#/components/parameters/space"}]
    post:
      operationId: writeDocuments
      summary: Write one document or many
      description: The body is validated whole before any of it is written. The first write makes the space.
      parameters:
        - {$ref: "#/components/parameters/dates"}
        - {$ref: "#/components/parameters/decimal"}
        - {$ref: "#/components/parameters/earlier"}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf:
                - {$ref: "#/components/schemas/Document"}
                - {type: array, items: {$ref: "#/components/schemas/Document"}}
          application/x-ndjson:
            schema: {type: string, description: A document on each line}
          text/csv: {schema: {$ref: "#/components/schemas/Sheet"}}
          text/tab-separated-values: {schema: {$ref: "#/components/schemas/Sheet"}}
      responses:
        "200": {$ref: "#/components/responses/Written"}
        default: {$ref: "#/components/responses/Problem"}
    get:
      operationId: listDocuments
      summary: List documents, by id
      parameters:
        - {name: text, in: query, description: "With the text of each that has up to 200 sentences, in pages of up to 100", schema: {type: boolean}}
        - {name: q, in: query, description: "What the id or the title has, in any case", schema: {type: string}}
        - {$ref: "#/components/parameters/speaker"}
        - {$ref: "#/components/parameters/thread"}
        - {$ref: "#/components/parameters/prefix"}
        - {$ref: "#/components/parameters/since"}
        - {$ref: "#/components/parameters/where"}
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
        - {$ref: "#/components/parameters/after"}
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema:
                type: object
                required: [documents, next]
                properties:
                  documents: {type: array, items: {$ref: "#/components/schemas/DocumentSummary"}}
                  next: {$ref: "#/components/schemas/Next"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: deleteDocuments
      summary: Delete the documents that meet all the filters given, and are from before a time if one is given
      parameters:
        - {$ref: "#/components/parameters/speaker"}
        - {$ref: "#/components/parameters/thread"}
        - {$ref: "#/components/parameters/prefix"}
        - {$ref: "#/components/parameters/since"}
        - {$ref: "#/components/parameters/where"}
        - {name: before, in: query, schema: {$ref: "#/components/schemas/Time"}}
        - {$ref: "#/components/parameters/earlier"}
      responses:
        "200": {$ref: "#/components/responses/Written"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/spaces/{space}/documents/{id}:
    parameters:
      - {$ref: "#/components/parameters/space"}
      - {name: id, in: path, required: true, description: It may hold slashes, schema: {type: string, maxLength: 1024}}
    put:
      operationId: putDocument
      summary: Write a document, in place of any with this id
      parameters: [{$ref: "#/components/parameters/dates"}, {$ref: "#/components/parameters/decimal"}]
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/Document"}}
          text/csv: {schema: {$ref: "#/components/schemas/Sheet"}}
          text/tab-separated-values: {schema: {$ref: "#/components/schemas/Sheet"}}
      responses:
        "200": {$ref: "#/components/responses/Written"}
        default: {$ref: "#/components/responses/Problem"}
    get:
      operationId: getDocument
      summary: Get a document as it was written
      parameters:
        - {name: layout, in: query, description: With its "engram_layout", schema: {type: boolean}}
        - {$ref: "#/components/parameters/after"}
      responses:
        "200":
          description: The document
          content: {application/json: {schema: {$ref: "#/components/schemas/Document"}}}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: deleteDocument
      parameters: [{$ref: "#/components/parameters/earlier"}]
      summary: Delete a document, if it exists
      responses:
        "200": {$ref: "#/components/responses/Written"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/spaces/{space}/ask:
    parameters: [{$ref: "#/components/parameters/space"}]
    post:
      operationId: ask
      summary: Answer a question
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf:
                - type: object
                  required: [question]
                  properties:
                    question: {type: string, examples: ["Where is the milk?"]}
                    answerer: {type: string, description: The one answerer of the model to use}
                    table: {type: string, description: "The table to ask about, and nothing else", examples: [sales.csv]}
                - {$ref: "#/components/schemas/AnswerOptions"}
                - {$ref: "#/components/schemas/Filters"}
      responses:
        "200": {$ref: "#/components/responses/Reply"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/spaces/{space}/run:
    parameters: [{$ref: "#/components/parameters/space"}]
    post:
      operationId: run
      summary: Run a program
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf:
                - type: object
                  required: [program]
                  properties:
                    program: {type: string, examples: ['(hop "Ann" owns)']}
                - {$ref: "#/components/schemas/AnswerOptions"}
                - {$ref: "#/components/schemas/Filters"}
      responses:
        "200": {$ref: "#/components/responses/Reply"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/spaces/{space}/context:
    parameters: [{$ref: "#/components/parameters/space"}]
    post:
      operationId: context
      summary: The passages that bear on a question, as one block for a prompt
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf:
                - type: object
                  required: [question]
                  properties:
                    question: {type: string, examples: ["Where does Tom live?"]}
                    budget: {type: integer, minimum: 1, maximum: 100000, default: 2000, description: The most tokens}
                    as_of: {$ref: "#/components/schemas/Time"}
                    after: {type: string, description: The position of a write that must be seen}
                - {$ref: "#/components/schemas/Filters"}
      responses:
        "200":
          description: The block, which is empty if nothing bears on the question
          content:
            application/json:
              schema:
                type: object
                required: [text, passages, truncated]
                properties:
                  text: {type: string, description: In order of time}
                  passages: {type: array, description: "What it was made from, the best first", items: {$ref: "#/components/schemas/Passage"}}
                  truncated: {type: boolean, description: Whether the budget left out or shortened a passage}
        default: {$ref: "#/components/responses/Problem"}
  /v1/spaces/{space}/search:
    parameters: [{$ref: "#/components/parameters/space"}]
    get:
      operationId: search
      summary: Find the passages that match some words best, by the words and by their meaning
      parameters:
        - {name: q, in: query, required: true, description: Plain words with no query syntax, schema: {type: string}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 10000, default: 10}}
        - {name: as_of, in: query, schema: {$ref: "#/components/schemas/Time"}}
        - {name: rerank, in: query, description: Have a cross-encoder read the best passages again, schema: {type: boolean}}
        - {$ref: "#/components/parameters/speaker"}
        - {$ref: "#/components/parameters/thread"}
        - {$ref: "#/components/parameters/prefix"}
        - {$ref: "#/components/parameters/since"}
        - {$ref: "#/components/parameters/where"}
        - {$ref: "#/components/parameters/after"}
      responses:
        "200":
          description: The best first
          content:
            application/json:
              schema:
                type: object
                required: [passages, truncated]
                properties:
                  passages: {type: array, items: {$ref: "#/components/schemas/Passage"}}
                  truncated: {type: boolean, description: Whether more passages match}
        default: {$ref: "#/components/responses/Problem"}
  /v1/spaces/{space}/facts:
    parameters: [{$ref: "#/components/parameters/space"}]
    get:
      operationId: listFacts
      summary: List facts, newest first
      parameters:
        - {name: about, in: query, description: A symbol that is their subject or object, schema: {type: string}}
        - {name: document, in: query, description: "Only this document's, in the order of its text", schema: {type: string}}
        - {$ref: "#/components/parameters/speaker"}
        - {$ref: "#/components/parameters/thread"}
        - {$ref: "#/components/parameters/prefix"}
        - {$ref: "#/components/parameters/since"}
        - {$ref: "#/components/parameters/where"}
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
        - {$ref: "#/components/parameters/after"}
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema:
                type: object
                required: [facts, next]
                properties:
                  facts: {type: array, items: {$ref: "#/components/schemas/Fact"}}
                  next: {$ref: "#/components/schemas/Next"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/spaces/{space}/profile:
    parameters: [{$ref: "#/components/parameters/space"}]
    get:
      operationId: profile
      summary: What holds of a name, newest first, and on request what that replaced
      parameters:
        - {name: about, in: query, required: true, schema: {type: string}}
        - {name: history, in: query, description: Also the facts that no longer hold, schema: {type: boolean}}
        - {name: as_of, in: query, schema: {$ref: "#/components/schemas/Time"}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 200, default: 20}}
        - {$ref: "#/components/parameters/speaker"}
        - {$ref: "#/components/parameters/thread"}
        - {$ref: "#/components/parameters/prefix"}
        - {$ref: "#/components/parameters/since"}
        - {$ref: "#/components/parameters/where"}
        - {$ref: "#/components/parameters/after"}
      responses:
        "200":
          description: The profile
          content: {application/json: {schema: {$ref: "#/components/schemas/Profile"}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/spaces/{space}/retract:
    parameters: [{$ref: "#/components/parameters/space"}]
    post:
      operationId: retract
      summary: Take a fact back from the sentences that give it, or keep two names apart
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [fact]
              properties:
                fact: {$ref: "#/components/schemas/Tuple"}
                document: {type: string, description: Only from this one}
                after: {type: string}
      responses:
        "200": {$ref: "#/components/responses/Written"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/spaces/{space}/restore:
    parameters: [{$ref: "#/components/parameters/space"}]
    post:
      operationId: restore
      summary: Undo every retraction of a fact
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [fact], properties: {fact: {$ref: "#/components/schemas/Tuple"}, after: {type: string}}}
      responses:
        "200": {$ref: "#/components/responses/Written"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/spaces/{space}/expiry:
    parameters: [{$ref: "#/components/parameters/space"}]
    get:
      operationId: getExpiry
      summary: The age at which a space's documents expire
      parameters: [{$ref: "#/components/parameters/after"}]
      responses:
        "200": {$ref: "#/components/responses/Expiry"}
        default: {$ref: "#/components/responses/Problem"}
    put:
      operationId: setExpiry
      summary: Set it, and delete what is older
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [age], properties: {age: {$ref: "#/components/schemas/Age"}, after: {type: string}}}
      responses:
        "200": {$ref: "#/components/responses/Expiry"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/spaces/{space}/teach:
    parameters: [{$ref: "#/components/parameters/space"}]
    post:
      operationId: teach
      summary: Start teaching a model from pairs about the space's documents
      parameters: [{$ref: "#/components/parameters/after"}]
      requestBody: {required: true, description: "A pair on each line, ten at least", content: {application/x-ndjson: {}}}
      responses:
        "202": {$ref: "#/components/responses/Teaching"}
        default: {$ref: "#/components/responses/Problem"}
    get:
      operationId: getTeaching
      summary: Say how far that has come, and the scores once it has ended
      responses:
        "200": {$ref: "#/components/responses/Teaching"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/spaces/{space}/teach/model:
    parameters: [{$ref: "#/components/parameters/space"}]
    get:
      operationId: getTaughtModel
      summary: The file of the model that was taught
      responses:
        "200": {description: The file, content: {application/octet-stream: {}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/spaces/{space}/teach/switch:
    parameters: [{$ref: "#/components/parameters/space"}]
    post:
      operationId: switchToTaughtModel
      summary: Start moving the space to that model, unless a process of the stream lacks it
      responses:
        "202": {$ref: "#/components/responses/Move"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/spaces/{space}/stats:
    parameters: [{$ref: "#/components/parameters/space"}]
    get:
      operationId: stats
      summary: Count what a space holds
      parameters: [{$ref: "#/components/parameters/after"}]
      responses:
        "200":
          description: Exact counts
          content: {application/json: {schema: {$ref: "#/components/schemas/Stats"}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/spaces/{space}/export:
    parameters: [{$ref: "#/components/parameters/space"}]
    get:
      operationId: export
      summary: Every document, earliest first, in the form that ingest reads
      parameters: [{$ref: "#/components/parameters/after"}]
      responses:
        "200":
          description: A document on each line
          content: {application/x-ndjson: {schema: {type: string}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/spaces/{space}/reencode:
    parameters: [{$ref: "#/components/parameters/space"}]
    post:
      operationId: reencode
      summary: Start moving a space to another model, or go on with a move that was cut short
      parameters: [{name: model, in: query, description: A shipped model, schema: {enum: [english, stories]}}]
      requestBody:
        description: Or else a model file
        content: {application/octet-stream: {}}
      responses:
        "202": {$ref: "#/components/responses/Move"}
        default: {$ref: "#/components/responses/Problem"}
    get:
      operationId: getMove
      summary: Say how far a move to another model has come
      parameters: [{$ref: "#/components/parameters/after"}]
      responses:
        "200": {$ref: "#/components/responses/Move"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/backup:
    get:
      operationId: backup
      summary: This node's store at one position, with its models
      parameters: [{$ref: "#/components/parameters/after"}]
      responses:
        "200":
          description: The files of a backup's folder
          content: {application/zip: {}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/check:
    post:
      operationId: check
      summary: Compare this node's index with its documents and facts
      parameters: [{name: repair, in: query, description: Rebuild an index that differs, schema: {type: boolean}}]
      responses:
        "200":
          description: The store is sound if both lists are empty
          content:
            application/json:
              schema:
                type: object
                required: [documents, facts, truth, index, rebuilt]
                properties:
                  documents: {type: integer}
                  facts: {type: integer}
                  truth: {type: array, description: Faults in RocksDB, items: {type: string}}
                  index: {type: array, description: How Lucene differs from it, items: {type: string}}
                  rebuilt: {type: boolean}
        default: {$ref: "#/components/responses/Problem"}
  /v1/upgrade:
    post:
      operationId: upgrade
      summary: Start reading the spaces of an earlier release again, or go on with that
      responses:
        "202": {$ref: "#/components/responses/Upgrade"}
        default: {$ref: "#/components/responses/Problem"}
    get:
      operationId: getUpgrade
      summary: Say how far the upgrade has come
      responses:
        "200": {$ref: "#/components/responses/Upgrade"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/purge:
    post:
      operationId: purge
      summary: Remove deleted text from this node's files and from Engram's own topics
      responses:
        "204": {description: It is done}
        default: {$ref: "#/components/responses/Problem"}
  /v1/replay:
    post:
      operationId: replay
      summary: Read the stream's dead letters again, as this node's options say
      responses:
        "200":
          description: What became of them
          content:
            application/json:
              schema:
                type: object
                required: [replayed, overtaken, failed, causes]
                properties:
                  replayed: {type: integer}
                  overtaken: {type: integer, description: "Replayed before, or replaced or deleted since"}
                  failed: {type: integer}
                  causes: {type: array, description: Of the first 20 that failed, items: {type: string}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/spaces/{space}/records:
    parameters: [{$ref: "#/components/parameters/space"}]
    post:
      operationId: writeRecords
      summary: Write JSON objects, each a version of an entity
      parameters:
        - {name: entity_from, in: query, description: "A JSON pointer to the entity's key", schema: {type: string}}
        - {name: time_from, in: query, description: A JSON pointer, schema: {type: string}}
        - {name: collection, in: query, description: "By default the one that has these entities, or else records", schema: {type: string}}
        - {name: missing, in: query, description: What a record does to a field that it lacks, schema: {enum: [keeps, ends]}}
        - {name: omit, in: query, description: Pointers to fields that are left out, schema: {type: array, items: {type: string}}}
        - {name: metadata_from, in: query, description: Pointers to fields that are metadata too, schema: {type: array, items: {type: string}}}
      requestBody: {required: true, description: "One object, a list, or one on each line", content: {application/json: {}, application/x-ndjson: {}}}
      responses:
        "200": {$ref: "#/components/responses/Written"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/spaces/{space}/files:
    parameters: [{$ref: "#/components/parameters/space"}]
    post:
      operationId: writeFile
      summary: "Write the documents of a file, in any format that ingest reads, in place of those of the last file of its name"
      parameters:
        - {name: name, in: query, required: true, description: "It tells the format, and is the id", schema: {type: string}}
        - {name: new, in: query, description: Refuse with 409 if the space has a file of this name, schema: {type: boolean}}
        - {name: metadata, in: query, description: "key=value, to add to the metadata", schema: {type: array, items: {type: string}}}
        - {$ref: "#/components/parameters/dates"}
        - {$ref: "#/components/parameters/decimal"}
      requestBody: {required: true, content: {application/octet-stream: {}}}
      responses:
        "200": {$ref: "#/components/responses/Written"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/status:
    get:
      operationId: status
      summary: The key's spaces with their counts, and how the node stands with its stream
      responses:
        "200":
          description: Only a key for all spaces gets "sentences_written" and "stream"
          content:
            application/json:
              schema:
                type: object
                required: [ready, right, key_spaces, body_limit, truncated, spaces]
                properties:
                  ready: {type: boolean}
                  right: {enum: [read, write, admin], description: The key's}
                  key_spaces: {type: array, description: "The key's, in which a last * stands for anything", items: {type: string}}
                  body_limit: {type: integer, description: In bytes}
                  truncated: {type: boolean, description: "Whether there are more than the 1,000 spaces listed"}
                  spaces:
                    type: array
                    items:
                      allOf:
                        - {$ref: "#/components/schemas/Stats"}
                        - properties: {name: {type: string}, model_name: {type: [string, "null"], description: If it is a shipped one}}
                  sentences_written: {type: integer, description: Since the node started}
                  stream:
                    type: object
                    properties:
                      lags:
                        type: array
                        items: {properties: {topic: {type: string}, records: {type: integer}, seconds: {type: number}}}
                      paused: {type: object, description: "The roles that wait, each with its cause"}
                      dead_letters: {type: integer}
        default: {$ref: "#/components/responses/Problem"}
  /mcp:
    post:
      operationId: mcp
      summary: One message of the Model Context Protocol, in the default space or a user's
      requestBody: {required: true, content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: The JSON-RPC response}
        "202": {description: The message was a notification}
        default: {$ref: "#/components/responses/Problem"}
  /mcp/{space}:
    parameters: [{$ref: "#/components/parameters/space"}]
    post:
      operationId: mcpInSpace
      summary: The same, in one space alone
      requestBody: {required: true, content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: The JSON-RPC response}
        "202": {description: The message was a notification}
        default: {$ref: "#/components/responses/Problem"}
components:
  securitySchemes:
    key: {type: http, scheme: bearer, description: Needed if the service was started with --keys}
  parameters:
    space: {name: space, in: path, required: true, schema: {type: string, maxLength: 128, examples: [default]}}
    after: {name: after, in: query, description: "The position of a write that must be seen, or several with commas", schema: {type: string}}
    earlier: {name: after, in: query, description: Positions that the one returned will cover too, schema: {type: string}}
    cursor: {name: cursor, in: query, description: The previous page's "next", schema: {type: string}}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 10000, default: 100}}
    speaker: {name: speaker, in: query, description: Only what this speaker said, schema: {type: string}}
    thread: {name: thread, in: query, description: Only the documents of this thread, schema: {type: string}}
    prefix: {name: prefix, in: query, description: What the ids start with, schema: {type: string}}
    since: {name: since, in: query, description: Only from this time on, schema: {$ref: "#/components/schemas/Time"}}
    where: {name: where, in: query, description: "key=value, which the metadata must have", schema: {type: array, items: {type: string}}}
    dates: {name: dates, in: query, description: For a table in a file or a CSV or TSV body, schema: {$ref: "#/components/schemas/Dates"}}
    decimal: {name: decimal, in: query, description: Likewise, schema: {$ref: "#/components/schemas/Decimal"}}
  responses:
    Written:
      description: The change is durable
      content: {application/json: {schema: {$ref: "#/components/schemas/Written"}}}
    Reply:
      description: The answers, of which there may be none
      content: {application/json: {schema: {$ref: "#/components/schemas/Reply"}}}
    Move:
      description: The space's model, and its move to another
      content:
        application/json:
          schema:
            type: object
            required: [model, move, running, error]
            properties:
              model: {type: string}
              move:
                type: [object, "null"]
                properties: {model: {type: string}, encoded: {type: integer}, documents: {type: integer}}
              running: {type: boolean, description: Whether this node is working on it}
              error: {type: [string, "null"], description: Why this node's last try failed}
    Expiry:
      description: The age, and after a change its position
      content:
        application/json:
          schema: {type: object, required: [age], properties: {age: {$ref: "#/components/schemas/Age"}, position: {type: string}}}
    Teaching:
      description: The space's last teaching on this node
      content:
        application/json:
          schema:
            type: object
            required: [running, progress, error, model, taught, held_out]
            properties:
              running: {type: boolean}
              progress: {type: array, description: For people, items: {type: string}}
              error: {type: [string, "null"]}
              model: {type: [string, "null"], description: The new model's hash}
              taught: {$ref: "#/components/schemas/Tally"}
              held_out: {$ref: "#/components/schemas/Tally"}
    Upgrade:
      description: The spaces that are still to move, and how that goes
      content:
        application/json:
          schema:
            type: object
            required: [outdated, running, progress, error]
            properties:
              outdated: {type: array, items: {type: string}}
              running: {type: boolean}
              progress: {type: [string, "null"], description: For people}
              error: {type: [string, "null"], description: Why this node's last try failed}
    Problem:
      description: >-
        400 for malformed input, 401 and 403 for a missing key or right, 404 for a missing space or document, 409 for a
        space with another model or a change that cannot be made now, 413 for too large a body, 421 for a space that this node does not serve, 503 if the
        node is busy, has not caught up or cannot reach Kafka, and 507 for a full disk
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
  schemas:
    Time:
      type: [string, integer]
      description: RFC 3339, a date, a month, a year, or epoch seconds or milliseconds
      examples: ["2026-03-01T09:00:00Z"]
    Tuple: {type: array, description: "Subject, relation, object", items: {type: string}, minItems: 3, maxItems: 3}
    Age: {type: [string, "null"], pattern: "^[0-9]+[dhms]$", description: Null is never, examples: [30d]}
    Tally:
      type: [object, "null"]
      description: How many of some pairs get exactly their answers from the space's model, and from the new one
      properties: {pairs: {type: integer}, before: {type: integer}, after: {type: integer}}
    Profile:
      type: object
      required: [name, other_names, facts, truncated]
      properties:
        name: {type: string}
        other_names: {type: array, description: Those that are taken for the same thing's, items: {type: string}}
        facts: {type: array, items: {$ref: "#/components/schemas/ProfileEntry"}}
        truncated: {type: boolean, description: Whether there may be older facts}
    ProfileEntry:
      type: object
      description: '"by" is the sentence that replaced or ended the fact; or, if it holds, one that may have.'
      required: [fact, holds, source]
      properties:
        fact: {$ref: "#/components/schemas/Tuple"}
        holds: {type: boolean}
        source: {$ref: "#/components/schemas/Passage"}
        by: {$ref: "#/components/schemas/Passage"}
    Sheet: {type: string, description: "One table, as a CSV or TSV file holds it"}
    Dates: {enum: [dmy, mdy], description: The order in a column of dates such as 03/04/2025}
    Decimal: {enum: [point, comma], description: "The decimal mark in a column of numbers such as 1,234"}
    Next: {type: [string, "null"], description: "The cursor of the next page, or null on the last"}
    Space:
      type: object
      required: [name, model]
      properties:
        name: {type: string}
        model: {type: string, description: The hash of its model}
        generation: {type: integer, description: It rises when the space moves to another model}
    Document:
      type: object
      description: It needs "text", "facts" or "table".
      properties:
        id: {type: string, description: "Without one, a new id is made"}
        title: {type: string}
        text: {type: string, examples: [John got the milk. John went to the garden.]}
        time: {$ref: "#/components/schemas/Time"}
        context: {type: string, description: "The sentence before the text, for pronouns"}
        speaker: {type: string, description: Who "I" stands for}
        thread: {type: [string, integer], description: Joins the turns of one conversation}
        metadata: {type: object, description: "Comes back as given, and can be filtered by"}
        facts: {type: array, description: Facts that skip the encoder, items: {$ref: "#/components/schemas/Tuple"}}
        table:
          description: It follows the text. It is read back as part of "text", and only an export keeps its cells.
          oneOf:
            - {$ref: "#/components/schemas/Sheet"}
            - {type: array, description: Rows with the header first, items: {type: array}}
            - {type: array, description: An object for each row, items: {type: object}}
        dates: {$ref: "#/components/schemas/Dates"}
        decimal: {$ref: "#/components/schemas/Decimal"}
        engram_layout: {type: array, description: "Where the sentences are, as export and ingest write it"}
        engram_fingerprint: {type: string, description: "What ingest read it from, to tell later whether that has changed"}
    DocumentSummary:
      type: object
      required: [id, time, sentences, facts]
      properties:
        id: {type: string}
        title: {type: string}
        time: {type: string, format: date-time}
        sentences: {type: integer}
        facts: {type: integer}
        speaker: {type: string}
        thread: {type: string}
        metadata: {type: object}
        text: {type: string}
        fingerprint: {type: string, description: That of the file that it was ingested from}
    Written:
      type: object
      required: [position]
      properties:
        position: {type: string, description: An opaque token to pass as "after"}
        ids: {type: array, description: "From POST: the documents' ids, in order", items: {type: string}}
        deleted: {type: integer, description: "From deleting by filters or time: how many"}
        retracted: {type: integer, description: "From retracting: from how many sentences"}
        notices: {type: array, description: "Such as of a field that was not stored", items: {type: string}}
    Filters:
      type: object
      description: Only the documents that meet all of these count.
      properties:
        speaker: {type: string}
        thread: {type: [string, integer]}
        prefix: {type: string, description: What the ids start with}
        since: {$ref: "#/components/schemas/Time"}
        where: {type: object, description: Values that the metadata must have, examples: [{team: atlas}]}
    AnswerOptions:
      type: object
      properties:
        as_of: {$ref: "#/components/schemas/Time"}
        after: {type: string, description: The position of a write that must be seen}
        limit: {type: integer, minimum: 1, maximum: 10000, default: 100, description: The most answers to return}
        min_confidence: {type: number, minimum: 0, maximum: 1, description: 0 always gives the best guess}
    Reply:
      type: object
      required: [truncated, model, answers, passages, steps, names, parts, tokens]
      properties:
        question: {type: [string, "null"]}
        program: {type: [string, "null"]}
        truncated: {type: boolean, description: Whether answers may be missing}
        model: {type: string}
        answers: {type: array, items: {$ref: "#/components/schemas/Answer"}}
        reason: {type: [string, "null"], description: Why a question has no answer}
        steps:
          type: array
          description: The program, step by step.
          items:
            type: object
            required: [step, count, values]
            properties:
              step: {type: string}
              count: {type: integer, description: How many different values it gave.}
              values: {type: array, items: {type: string}, description: The first ten of them.}
        names:
          type: array
          description: The question's names that the program starts from, and the symbols that they were taken for.
          items:
            type: object
            required: [written, symbol, exact, others]
            properties:
              written: {type: string}
              symbol: {type: string}
              exact: {type: boolean, description: False if the symbol is only like the name.}
              others: {type: array, items: {type: string}, description: The symbols that the name fits as well.}
        parts:
          type: array
          description: The simple questions that the question was split into, if it was.
          items:
            type: object
            required: [words, step]
            properties:
              words: {type: string, description: "With _ for a name, or for the answer to the part before."}
              step: {type: string, description: The step of the program that answers it.}
        tokens:
          type: array
          description: The reranker's score for each token of the program, if it chose the program.
          items:
            type: object
            required: [text, score]
            properties:
              text: {type: string}
              score: {type: number}
        passages:
          type: array
          description: "The nearest sentences, if a question has no answer"
          items: {$ref: "#/components/schemas/Passage"}
    Answer:
      type: object
      required: [text, confidence, evidence, possibly_outdated]
      properties:
        text: {type: string}
        confidence: {type: number}
        evidence: {type: array, items: {$ref: "#/components/schemas/Evidence"}}
        possibly_outdated:
          type: boolean
          description: A newer sentence may have changed it. That is among the passages.
    Evidence:
      type: object
      required: [document, sentence, start, end, fact, ends]
      properties:
        document: {type: string}
        sentence: {type: string}
        start: {type: integer, description: "Where the sentence starts in the document's text, in code points"}
        end: {type: integer}
        fact: {type: array, description: "Subject, relation, object; empty if no fact has the words that were read", items: {type: string}}
        ends: {type: boolean, description: Whether the sentence ends the tuple}
        time: {type: string, format: date-time, description: When the sentence was said}
        speaker: {type: string, description: "In an answer's evidence, if the answer was found in the sentence by its words"}
        cell:
          type: object
          description: Only in an answer's evidence, if the fact is a cell of a table. The sentence is then its row.
          required: [table, row, column]
          properties:
            table: {type: string}
            row: {type: integer, description: "From 1 for the row below the header, not counting empty rows"}
            column: {type: string}
    Fact:
      allOf:
        - {$ref: "#/components/schemas/Evidence"}
        - type: object
          required: [confidence, time]
          properties:
            confidence: {type: number}
            time: {type: string, format: date-time}
    Passage:
      type: object
      required: [document, sentence, text, score, time, headings, metadata]
      properties:
        document: {type: string}
        sentence: {type: string, description: What matched}
        text: {type: string, description: That sentence in its surroundings}
        score: {type: number}
        time: {type: string, format: date-time}
        title: {type: string}
        headings: {type: array, description: The outermost first, items: {type: string}}
        location: {type: string, description: "Where its file has it, such as page 3, slide 2 or sheet Costs"}
        speaker: {type: string}
        thread: {type: string}
        metadata: {type: object}
    Stats:
      type: object
      required: [documents, sentences, sentences_without_facts, facts, model]
      properties:
        documents: {type: integer}
        sentences: {type: integer}
        sentences_without_facts: {type: integer}
        facts: {type: integer}
        model: {type: string}
    Problem:
      type: object
      required: [type, title, status, detail]
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
        code: {enum: [no_such_space, no_such_document, file_exists], description: For programs}
