openapi: 3.1.0
info:
  title: ILS
  version: 0.1.0
  description: api.md explains the conventions and the events.
security:
  - token: []
paths:
  /health:
    get:
      summary: Whether the server and Claude Code run
      security: []
      responses:
        '200': { $ref: '#/components/responses/Health' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/server/status:
    get:
      summary: The server, Claude Code, and what to do if that does not work
      responses:
        '200': { $ref: '#/components/responses/ServerStatus' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/models:
    get:
      summary: The models that Claude Code offers
      parameters:
        - { $ref: '#/components/parameters/page' }
        - { $ref: '#/components/parameters/limit' }
      responses:
        '200': { $ref: '#/components/responses/ModelPage' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/auth/pair:
    post:
      summary: Trade a pairing code for a token; 401 if it is wrong, used or old
      security: []
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/PairingRequest' } } } }
      responses:
        '200': { $ref: '#/components/responses/Pairing' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/devices:
    get:
      summary: The paired devices
      parameters:
        - { $ref: '#/components/parameters/page' }
        - { $ref: '#/components/parameters/limit' }
      responses:
        '200': { $ref: '#/components/responses/DevicePage' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/devices/{id}:
    delete:
      summary: Revoke a device and close its streams
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/Deletion' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/folders:
    get:
      summary: The folders inside a folder
      parameters:
        - { name: path, in: query, schema: { type: string }, description: Absolute or from ~; the home folder if absent }
        - { $ref: '#/components/parameters/page' }
        - { $ref: '#/components/parameters/limit' }
      responses:
        '200': { $ref: '#/components/responses/FolderListing' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/projects:
    get:
      summary: The folders that have sessions
      parameters:
        - { $ref: '#/components/parameters/page' }
        - { $ref: '#/components/parameters/limit' }
      responses:
        '200': { $ref: '#/components/responses/ProjectPage' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/projects/{id}:
    get:
      summary: One project
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/Project' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/projects/{id}/sessions:
    get:
      summary: A project's sessions
      parameters:
        - { $ref: '#/components/parameters/id' }
        - { $ref: '#/components/parameters/page' }
        - { $ref: '#/components/parameters/sessionLimit' }
      responses:
        '200': { $ref: '#/components/responses/SessionPage' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/projects/{id}/trust:
    post:
      summary: Use the folder's own hooks, MCP servers and settings from now on
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/Project' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions:
    get:
      summary: Sessions, newest first
      parameters:
        - { name: projectId, in: query, schema: { type: string, format: uuid }, description: Only this project }
        - { name: source, in: query, schema: { enum: [ils, external] }, description: Only this source }
        - { name: search, in: query, schema: { type: string }, description: Text in the name or first prompt or path }
        - { name: deleted, in: query, schema: { type: boolean }, description: The trash instead }
        - { $ref: '#/components/parameters/page' }
        - { $ref: '#/components/parameters/sessionLimit' }
      responses:
        '200': { $ref: '#/components/responses/SessionPage' }
        default: { $ref: '#/components/responses/Failure' }
    post:
      summary: Create a session
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/NewSession' } } } }
      responses:
        '200': { $ref: '#/components/responses/Session' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}:
    get:
      summary: One session
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/Session' }
        default: { $ref: '#/components/responses/Failure' }
    put:
      summary: Rename a session or change its options; null removes one
      parameters:
        - { $ref: '#/components/parameters/id' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/SessionChange' } } } }
      responses:
        '200': { $ref: '#/components/responses/Session' }
        default: { $ref: '#/components/responses/Failure' }
    delete:
      summary: Stop a session and move it to the trash
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/Deletion' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/restore:
    post:
      summary: Take a session out of the trash
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/Session' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/fork:
    post:
      summary: Fork at a message or at the end; never between a tool call and its result
      parameters:
        - { $ref: '#/components/parameters/id' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/ForkRequest' } } } }
      responses:
        '200': { $ref: '#/components/responses/Session' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/prepare:
    post:
      summary: Start Claude Code ahead of a message
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/Acknowledgement' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/messages:
    get:
      summary: Messages, oldest first
      parameters:
        - { $ref: '#/components/parameters/id' }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 500, default: 100 }, description: How many }
        - { name: offset, in: query, schema: { type: integer, minimum: 0 }, description: Where to start }
        - { name: last, in: query, schema: { type: boolean }, description: The end instead }
      responses:
        '200': { $ref: '#/components/responses/MessagePage' }
        default: { $ref: '#/components/responses/Failure' }
    post:
      summary: Send a message; answers once it is stored
      parameters:
        - { $ref: '#/components/parameters/id' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/Prompt' } } } }
      responses:
        '200': { $ref: '#/components/responses/Receipt' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/unsent:
    delete:
      summary: Drop the messages that a crash left unsent, and get their text back
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/UnsentMessages' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/events:
    get:
      summary: Follow a session across turns
      parameters:
        - { $ref: '#/components/parameters/id' }
        - { $ref: '#/components/parameters/lastEventHeader' }
        - { $ref: '#/components/parameters/lastEventQuery' }
      responses:
        '200': { $ref: '#/components/responses/Events' }
        default: { $ref: '#/components/responses/Failure' }
    post:
      summary: The same, for proxies that hold back the body of a GET
      parameters:
        - { $ref: '#/components/parameters/id' }
        - { $ref: '#/components/parameters/lastEventHeader' }
        - { $ref: '#/components/parameters/lastEventQuery' }
      responses:
        '200': { $ref: '#/components/responses/Events' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/chat/stream:
    post:
      summary: Send a message and follow it up to `done`; X-Session-ID names the session
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/ChatRequest' } } } }
      responses:
        '200': { $ref: '#/components/responses/Events' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/chat/ws/{id}:
    get:
      summary: Follow a session over a WebSocket
      parameters:
        - { $ref: '#/components/parameters/id' }
        - { $ref: '#/components/parameters/lastEventHeader' }
        - { $ref: '#/components/parameters/lastEventQuery' }
      responses:
        '101': { description: Each text message is an Event. The client sends SocketCommands. }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/chat/cancel/{id}:
    post:
      summary: Stop a session's turn and drop its queued messages
      parameters:
        - { $ref: '#/components/parameters/id' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/CancelRequest' } } } }
      responses:
        '200': { $ref: '#/components/responses/Cancellation' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/chat/permissions:
    get:
      summary: The approvals that wait, in every session
      parameters:
        - { $ref: '#/components/parameters/page' }
        - { $ref: '#/components/parameters/limit' }
      responses:
        '200': { $ref: '#/components/responses/PermissionPage' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/chat/permission/{id}:
    post:
      summary: Answer an approval; 409 if it is already settled
      parameters:
        - { name: id, in: path, required: true, schema: { type: string }, description: The requestId }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/PermissionAnswer' } } } }
      responses:
        '200': { $ref: '#/components/responses/Acknowledgement' }
        default: { $ref: '#/components/responses/Failure' }
components:
  securitySchemes:
    token: { type: http, scheme: bearer }
  parameters:
    id: { name: id, in: path, required: true, schema: { type: string, format: uuid } }
    page: { name: page, in: query, schema: { type: integer, minimum: 1, default: 1 } }
    limit: { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 500, default: 50 } }
    sessionLimit: { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 100, default: 50 } }
    lastEventHeader: { name: Last-Event-ID, in: header, schema: { type: integer } }
    lastEventQuery: { name: lastEventId, in: query, schema: { type: integer } }
  responses:
    Failure:
      description: Any failure
      content: { application/json: { schema: { $ref: '#/components/schemas/Failure' } } }
    Health:
      description: OK
      content: { application/json: { schema: { $ref: '#/components/schemas/Health' } } }
    ServerStatus:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/ServerStatus' } }
    ModelPage:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Page', properties: { items: { items: { $ref: '#/components/schemas/Model' } } } }
    Pairing:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/Pairing' } }
    DevicePage:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Page', properties: { items: { items: { $ref: '#/components/schemas/Device' } } } }
    Deletion:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/Deletion' } }
    FolderListing:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/FolderListing' } }
    ProjectPage:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Page', properties: { items: { items: { $ref: '#/components/schemas/Project' } } } }
    Project:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/Project' } }
    SessionPage:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Page', properties: { items: { items: { $ref: '#/components/schemas/Session' } } } }
    Session:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/Session' } }
    Acknowledgement:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/Acknowledgement' } }
    MessagePage:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Page', properties: { items: { items: { $ref: '#/components/schemas/Message' } } } }
    Receipt:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/Receipt' } }
    UnsentMessages:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { properties: { droppedPrompts: { type: array, items: { type: string } } } } }
    Events:
      description: Server-sent events whose data is an Event
      content: { text/event-stream: { schema: { $ref: '#/components/schemas/Event' } } }
    Cancellation:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/Cancellation' } }
    PermissionPage:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Page', properties: { items: { items: { $ref: '#/components/schemas/Permission' } } } }
  schemas:
    PermissionMode: { enum: [default, acceptEdits, plan, auto, dontAsk, bypassPermissions] }
    Status: { enum: [idle, running, waiting, interrupted, error] }
    Success:
      type: object
      required: [success, data]
      properties:
        success: { const: true }
        data: { description: Any JSON }
    Failure:
      type: object
      required: [error, code, reason]
      properties:
        error: { const: true }
        code: { type: string }
        reason: { type: string }
    Page:
      type: object
      required: [items, total, hasMore]
      properties:
        items: { type: array, items: { description: Any JSON } }
        total: { type: integer }
        hasMore: { type: boolean }
        offset: { type: integer }
    Deletion:
      type: object
      required: [deleted]
      properties:
        deleted: { const: true }
    Acknowledgement:
      type: object
      required: [acknowledged]
      properties:
        acknowledged: { const: true }
    Health:
      type: object
      required: [status, version, claudeAvailable]
      properties:
        status: { type: string }
        version: { type: string }
        claudeAvailable: { type: boolean }
        claudeVersion: { type: string }
    ServerStatus:
      type: object
      required: [connected, name, version, uptime, configPaths, allowsBypass]
      properties:
        connected: { type: boolean }
        name: { type: string }
        version: { type: string }
        uptime: { type: number }
        configPaths: { type: object }
        allowsBypass: { type: boolean }
        claudeVersion: { type: string }
        loggedIn: { type: boolean }
        problem: { type: string }
    Model:
      type: object
      required: [id, name]
      properties:
        id: { type: string }
        name: { type: string }
        description: { type: string }
    PairingRequest:
      type: object
      required: [code, deviceName]
      properties:
        code: { type: string }
        deviceName: { type: string }
    Pairing:
      type: object
      required: [token, deviceId]
      properties:
        token: { type: string }
        deviceId: { type: string, format: uuid }
    Device:
      type: object
      required: [id, name, createdAt]
      properties:
        id: { type: string, format: uuid }
        name: { type: string }
        createdAt: { type: string, format: date-time }
        lastSeenAt: { type: string, format: date-time }
        isCurrent: { type: boolean }
    Folder:
      type: object
      required: [name, path]
      properties:
        name: { type: string }
        path: { type: string }
    FolderListing:
      description: The items of `folders` are Folders
      type: object
      required: [path, folders, recent]
      properties:
        path: { type: string }
        parent: { type: string }
        folders: { $ref: '#/components/schemas/Page' }
        recent: { type: array, items: { $ref: '#/components/schemas/Folder' } }
    Project:
      type: object
      required: [id, name, path, encodedPath, sessionCount, lastAccessedAt, isTrusted]
      properties:
        id: { type: string, format: uuid }
        name: { type: string }
        path: { type: string }
        encodedPath: { type: string }
        sessionCount: { type: integer }
        lastAccessedAt: { type: string, format: date-time }
        isTrusted: { type: boolean }
    SessionOptions:
      type: object
      properties:
        model: { type: [string, "null"] }
        fallbackModel: { type: [string, "null"] }
        permissionMode: { $ref: '#/components/schemas/PermissionMode' }
        systemPrompt: { type: [string, "null"] }
        maxBudgetUSD: { type: [number, "null"] }
        maxTurns: { type: [integer, "null"] }
    SessionChange:
      $ref: '#/components/schemas/SessionOptions'
      type: object
      properties:
        name: { type: [string, "null"] }
    NewSession:
      description: Without a projectId or a path, it starts in the home folder
      $ref: '#/components/schemas/SessionChange'
      type: object
      properties:
        projectId: { type: string, format: uuid }
        path: { type: string }
    Session:
      $ref: '#/components/schemas/SessionOptions'
      type: object
      required: [id, projectPath, permissionMode, source, status, messageCount, createdAt, lastActiveAt]
      properties:
        id: { type: string, format: uuid }
        claudeSessionId: { type: string, format: uuid }
        name: { type: string }
        firstPrompt: { type: string }
        projectId: { type: string, format: uuid }
        projectName: { type: string }
        projectPath: { type: string }
        encodedProjectPath: { type: string }
        gitBranch: { type: string }
        permissionMode: { $ref: '#/components/schemas/PermissionMode' }
        source: { enum: [ils, external] }
        status: { $ref: '#/components/schemas/Status' }
        messageCount: { type: integer }
        totalCostUSD: { type: number }
        forkedFrom: { type: string, format: uuid }
        createdAt: { type: string, format: date-time }
        lastActiveAt: { type: string, format: date-time }
        deletedAt: { type: string, format: date-time }
    ForkRequest:
      type: object
      properties:
        name: { type: string }
        atMessageId: { type: string }
    Message:
      type: object
      required: [id, sessionId, role, content, blocks, createdAt]
      properties:
        id: { type: string }
        sessionId: { type: string, format: uuid }
        role: { enum: [user, assistant, system] }
        kind: { enum: [info, stopped, compaction, backgroundTask, error] }
        content: { type: string }
        blocks: { type: array, items: { $ref: '#/components/schemas/Block' } }
        delivery: { enum: [queued, unsent] }
        createdAt: { type: string, format: date-time }
    Block:
      type: object
      required: [type]
      properties:
        type: { enum: [text, thinking, toolUse, toolResult, image] }
        text: { type: string }
        thinking: { type: string }
        id: { type: string }
        name: { type: string }
        input: { description: Any JSON }
        toolUseId: { type: string }
        content: { type: string }
        isError: { type: boolean }
        outcome: { enum: [denied, stopped, inBackground] }
        mediaType: { type: string }
    Prompt:
      type: object
      required: [prompt]
      properties:
        prompt: { type: string }
        messageId: { type: string, format: uuid }
    Receipt:
      type: object
      required: [messageId]
      properties:
        messageId: { type: string, format: uuid }
    ChatRequest:
      description: Without a sessionId, it makes a session. Options stay with the session
      $ref: '#/components/schemas/Prompt'
      type: object
      properties:
        sessionId: { type: string, format: uuid }
        projectId: { type: string, format: uuid }
        path: { type: string }
        options: { $ref: '#/components/schemas/SessionOptions' }
    CancelRequest:
      type: object
      properties:
        everything: { type: boolean }
    Cancellation:
      type: object
      required: [cancelled]
      properties:
        cancelled: { type: boolean }
        droppedPrompts: { type: array, items: { type: string } }
    Permission:
      type: object
      required: [requestId, sessionId, toolName, toolInput]
      properties:
        requestId: { type: string }
        sessionId: { type: string, format: uuid }
        toolName: { type: string }
        toolInput: { description: Any JSON }
        toolUseId: { type: string }
        alwaysAllows: { type: array, items: { type: string } }
    PermissionAnswer:
      type: object
      required: [decision]
      properties:
        decision: { enum: [allow, allowAlways, deny] }
        reason: { type: string }
        answers: { type: object }
        mode: { $ref: '#/components/schemas/PermissionMode' }
    SocketCommand:
      description: With the fields of a Prompt, a PermissionAnswer or a CancelRequest
      type: object
      required: [type]
      properties:
        type: { enum: [message, permission, cancel] }
        requestId: { type: string }
    Event:
      description: api.md lists the fields of each type
      type: object
      required: [type]
      properties:
        type: { enum: [system, streamEvent, assistant, user, permission, permissionResolved, state, result, error, reset, done] }
        eventId: { type: integer }
