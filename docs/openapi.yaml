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
      summary: Let Claude Code and git run in the folder, or in its whole repository
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/Project' }
        default: { $ref: '#/components/responses/Failure' }
    delete:
      summary: End the trust, in Claude Code too, and stop the folder's chats
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/Deletion' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/trusted-folders:
    get:
      summary: The folders that are trusted in ILS or in Claude Code
      parameters:
        - { $ref: '#/components/parameters/page' }
        - { $ref: '#/components/parameters/limit' }
      responses:
        '200': { $ref: '#/components/responses/TrustedFolderPage' }
        default: { $ref: '#/components/responses/Failure' }
    post:
      summary: Trust a folder that need not have a session
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/TrustRequest' } } }
      responses:
        '200': { $ref: '#/components/responses/TrustedFolder' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions:
    get:
      summary: Sessions, newest first
      parameters:
        - { $ref: '#/components/parameters/machines' }
        - { name: projectId, in: query, schema: { type: string, format: uuid }, description: Only this project }
        - { name: source, in: query, schema: { enum: [ils, external] }, description: Only this source }
        - { name: search, in: query, schema: { type: string }, description: Text in the name or first prompt or branch or path }
        - { name: pinned, in: query, schema: { type: boolean }, description: Only pinned or only unpinned ones }
        - { name: unread, in: query, schema: { type: boolean }, description: Whether nobody has looked at how the last turn ended }
        - name: archived
          in: query
          schema: { type: boolean }
          description: Only archived ones, or none. Without it, only a search and the trash include them
        - { name: active, in: query, schema: { type: boolean }, description: Whether a turn is under way or a terminal has it open }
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
        - { $ref: '#/components/parameters/page' }
        - { name: offset, in: query, schema: { type: integer, minimum: 0 }, description: Where to start instead of at a page }
        - { name: subagent, in: query, schema: { type: string }, description: The id of a tool call; its subagent's messages instead }
        - { name: around, in: query, schema: { type: string }, description: The id of a message to centre on }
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
  /api/v1/sessions/{id}/unqueue:
    post:
      summary: Drop one queued or unsent message, and get its text back; 409 once Claude has taken it
      parameters:
        - { $ref: '#/components/parameters/id' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/MessageTarget' } } } }
      responses:
        '200': { $ref: '#/components/responses/UnsentMessages' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/continue:
    post:
      summary: Have Claude go on after an interruption, a failure or a usage limit; does nothing in any other state
      parameters:
        - { $ref: '#/components/parameters/id' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/ContinuationRequest' } } } }
      responses:
        '200': { $ref: '#/components/responses/Session' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/receipt:
    get:
      summary: Whether a message was accepted; 404 if not
      parameters:
        - { $ref: '#/components/parameters/id' }
        - { name: messageId, in: query, required: true, schema: { type: string, format: uuid } }
      responses:
        '200': { $ref: '#/components/responses/Receipt' }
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
        - { $ref: '#/components/parameters/machines' }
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
  /api/v1/server/preferences:
    get:
      summary: Choices that apply to the whole server
      responses:
        '200': { $ref: '#/components/responses/Preferences' }
        default: { $ref: '#/components/responses/Failure' }
    put:
      summary: Change them; what is absent stays
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/Preferences' } } } }
      responses:
        '200': { $ref: '#/components/responses/Preferences' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/scan:
    get:
      summary: External sessions only; also asks for a new scan
      parameters:
        - { $ref: '#/components/parameters/projectId' }
        - { name: search, in: query, schema: { type: string }, description: Text in the name or first prompt or branch or path }
        - { name: pinned, in: query, schema: { type: boolean }, description: Only pinned or only unpinned ones }
        - { name: unread, in: query, schema: { type: boolean }, description: Whether nobody has looked at how the last turn ended }
        - name: archived
          in: query
          schema: { type: boolean }
          description: Only archived ones, or none. Without it, only a search and the trash include them
        - { name: active, in: query, schema: { type: boolean }, description: Whether a turn is under way or a terminal has it open }
        - { $ref: '#/components/parameters/page' }
        - { $ref: '#/components/parameters/sessionLimit' }
      responses:
        '200': { $ref: '#/components/responses/SessionPage' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/adopt:
    post:
      summary: Make a external session writable; 409 SESSION_LIVE while another process holds it, unless takeOver ends that
      parameters:
        - { $ref: '#/components/parameters/id' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/AdoptionRequest' } } } }
      responses:
        '200': { $ref: '#/components/responses/Session' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/release:
    post:
      summary: End the process of ILS, so that the session can go on in the terminal
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/Session' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/transcript/{encodedPath}/{id}:
    get:
      summary: A session's messages; encodedPath is ignored
      parameters:
        - { name: encodedPath, in: path, required: true, schema: { type: string } }
        - { $ref: '#/components/parameters/id' }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 500, default: 100 } }
        - { $ref: '#/components/parameters/page' }
        - { name: offset, in: query, schema: { type: integer }, description: Where to start instead of at a page }
        - { name: last, in: query, schema: { type: boolean }, description: The end instead }
        - { name: around, in: query, schema: { type: string }, description: The id of a message to centre on }
        - { name: subagent, in: query, schema: { type: string }, description: The id of a tool call; its subagent's messages instead }
      responses:
        '200': { $ref: '#/components/responses/MessagePage' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/content:
    get:
      summary: A picture, or the whole of a tool's input or result
      parameters:
        - { $ref: '#/components/parameters/id' }
        - { name: messageId, in: query, required: true, schema: { type: string }, description: The message }
        - { name: block, in: query, schema: { type: integer }, description: Its position in the message; 0 if absent }
        - { name: subagent, in: query, schema: { type: string }, description: The id of a tool call; its subagent's messages instead }
      responses:
        '200': { description: The bytes without an envelope, content: { '*/*': {} } }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/truncate:
    post:
      summary: Remove a message and all after it; returns its text if it was a prompt
      parameters:
        - { $ref: '#/components/parameters/id' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/MessageTarget' } } } }
      responses:
        '200': { $ref: '#/components/responses/UnsentMessages' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/retry:
    post:
      summary: Go back to the prompt that led to a message and send it again
      parameters:
        - { $ref: '#/components/parameters/id' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/MessageTarget' } } } }
      responses:
        '200': { $ref: '#/components/responses/Receipt' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/tasks:
    get:
      summary: The latest 100 commands and subagents, oldest first
      parameters:
        - { $ref: '#/components/parameters/id' }
        - { $ref: '#/components/parameters/page' }
        - { $ref: '#/components/parameters/limit' }
      responses:
        '200': { $ref: '#/components/responses/SessionTaskPage' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/tasks/{name}/output:
    get:
      summary: The last 256 KB that a command has printed
      parameters:
        - { $ref: '#/components/parameters/id' }
        - { name: name, in: path, required: true, schema: { type: string }, description: The task's id }
      responses:
        '200': { $ref: '#/components/responses/TaskOutput' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/tasks/{name}/log:
    get:
      summary: All that a command has printed, with its escape sequences, while Claude Code keeps it
      parameters:
        - { $ref: '#/components/parameters/id' }
        - { name: name, in: path, required: true, schema: { type: string }, description: The task's id }
      responses:
        '200': { description: The bytes without an envelope, content: { '*/*': {} } }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/tasks/{name}/stop:
    post:
      summary: End one task; the turn and the other tasks go on
      parameters:
        - { $ref: '#/components/parameters/id' }
        - { name: name, in: path, required: true, schema: { type: string }, description: The task's id }
      responses:
        '200': { $ref: '#/components/responses/SessionTask' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/shell:
    post:
      summary: Start a command in the session's folder, and return at once; Claude sees its output afterwards
      parameters:
        - { $ref: '#/components/parameters/id' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/ShellRequest' } } } }
      responses:
        '200': { $ref: '#/components/responses/SessionTask' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/previews:
    get:
      summary: The open previews of all devices
      parameters:
        - { $ref: '#/components/parameters/page' }
        - { $ref: '#/components/parameters/limit' }
      responses:
        '200': { $ref: '#/components/responses/PreviewPage' }
        default: { $ref: '#/components/responses/Failure' }
    post:
      summary: Open a preview of a loopback port, or get a new ticket for this device's; 409 through a tunnel
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/PreviewRequest' } } } }
      responses:
        '200': { $ref: '#/components/responses/Preview' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/previews/{id}:
    delete:
      summary: End a preview with all its connections
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/Deletion' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/context:
    get:
      summary: What fills the context window, as Claude Code counts it
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/ContextBreakdown' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/aside:
    post:
      summary: Ask about the conversation without adding to it or disturbing its turn
      parameters:
        - { $ref: '#/components/parameters/id' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/SideQuestion' } } } }
      responses:
        '200': { $ref: '#/components/responses/SideAnswer' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/commands:
    get:
      summary: The commands and skills of the session's Claude Code, which this starts
      parameters:
        - { $ref: '#/components/parameters/id' }
        - { $ref: '#/components/parameters/page' }
        - { $ref: '#/components/parameters/limit' }
      responses:
        '200': { $ref: '#/components/responses/SlashCommandPage' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/files:
    get:
      summary: Paths that complete what was typed after an @
      parameters:
        - { $ref: '#/components/parameters/id' }
        - { name: q, in: query, schema: { type: string }, description: What was typed }
        - { $ref: '#/components/parameters/page' }
        - { $ref: '#/components/parameters/limit' }
      responses:
        '200': { $ref: '#/components/responses/PathPage' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/projects/{id}/git:
    get:
      summary: What differs from the last commit; 403 UNTRUSTED until the project is trusted
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/GitStatus' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/projects/{id}/git/diff:
    get:
      summary: One changed file's diff
      parameters:
        - { $ref: '#/components/parameters/id' }
        - { name: path, in: query, required: true, schema: { type: string }, description: As the status lists it }
        - { $ref: '#/components/parameters/reveal' }
      responses:
        '200': { $ref: '#/components/responses/GitDiff' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/projects/{id}/git/commit:
    post:
      summary: Commit files as they are now; 409 with git's words if it refuses
      parameters:
        - { $ref: '#/components/parameters/id' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/CommitRequest' } } } }
      responses:
        '200': { $ref: '#/components/responses/GitCommit' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/changes:
    get:
      summary: The files that differ; by default in the latest turn that changed any
      parameters:
        - { $ref: '#/components/parameters/id' }
        - { $ref: '#/components/parameters/since' }
        - { $ref: '#/components/parameters/turnMessage' }
        - { $ref: '#/components/parameters/revision' }
      responses:
        '200': { $ref: '#/components/responses/SessionChanges' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/changes/diff:
    get:
      summary: One of those files' diff
      parameters:
        - { $ref: '#/components/parameters/id' }
        - { $ref: '#/components/parameters/since' }
        - { $ref: '#/components/parameters/turnMessage' }
        - { $ref: '#/components/parameters/revision' }
        - { $ref: '#/components/parameters/changedPath' }
        - { name: context, in: query, schema: { type: integer }, description: Unchanged lines around each change; 0 to 3000 }
        - { $ref: '#/components/parameters/reveal' }
      responses:
        '200': { $ref: '#/components/responses/GitDiff' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/changes/picture:
    get:
      summary: One version of a changed picture
      parameters:
        - { $ref: '#/components/parameters/id' }
        - { $ref: '#/components/parameters/since' }
        - { $ref: '#/components/parameters/turnMessage' }
        - { $ref: '#/components/parameters/revision' }
        - { $ref: '#/components/parameters/changedPath' }
        - { name: old, in: query, schema: { type: boolean }, description: Gives the old version }
      responses:
        '200': { description: The bytes without an envelope, content: { '*/*': {} } }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/changes/seen:
    put:
      summary: Note that the user has looked at these changes
      parameters:
        - { $ref: '#/components/parameters/id' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/SeenRequest' } } } }
      responses:
        '200': { $ref: '#/components/responses/Acknowledgement' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/changes/viewed:
    put:
      summary: Mark one version of a file as viewed
      parameters:
        - { $ref: '#/components/parameters/id' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/ViewedRequest' } } } }
      responses:
        '200': { $ref: '#/components/responses/Acknowledgement' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/comments:
    get:
      summary: The review comments that have not been sent
      parameters:
        - { $ref: '#/components/parameters/id' }
        - { $ref: '#/components/parameters/page' }
        - { $ref: '#/components/parameters/limit' }
      responses:
        '200': { $ref: '#/components/responses/ReviewCommentPage' }
        default: { $ref: '#/components/responses/Failure' }
    post:
      summary: Add a comment, or replace the one with its id
      parameters:
        - { $ref: '#/components/parameters/id' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/ReviewComment' } } } }
      responses:
        '200': { $ref: '#/components/responses/ReviewComment' }
        default: { $ref: '#/components/responses/Failure' }
    delete:
      summary: Delete a comment
      parameters:
        - { $ref: '#/components/parameters/id' }
        - { name: commentId, in: query, required: true, schema: { type: string }, description: Its id }
      responses:
        '200': { $ref: '#/components/responses/Deletion' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/comments/send:
    post:
      summary: Send all comments to Claude as one message
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/Receipt' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/rewind:
    get:
      summary: What rewinding would change; the parameters are those of a RewindRequest
      parameters:
        - { $ref: '#/components/parameters/id' }
        - { $ref: '#/components/parameters/since' }
        - { $ref: '#/components/parameters/turnMessage' }
        - { $ref: '#/components/parameters/revision' }
        - { name: path, in: query, schema: { type: string }, description: Limits it to one file }
        - { name: hunk, in: query, schema: { type: string }, description: Limits it to one hunk }
      responses:
        '200': { $ref: '#/components/responses/Rewind' }
        default: { $ref: '#/components/responses/Failure' }
    post:
      summary: Put files back; 409 while a turn runs
      parameters:
        - { $ref: '#/components/parameters/id' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/RewindRequest' } } } }
      responses:
        '200': { $ref: '#/components/responses/Rewind' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/rewinds:
    get:
      summary: The rewinds that can be undone, newest first
      parameters:
        - { $ref: '#/components/parameters/id' }
        - { $ref: '#/components/parameters/page' }
        - { $ref: '#/components/parameters/limit' }
      responses:
        '200': { $ref: '#/components/responses/PastRewindPage' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/rewind/undo:
    get:
      summary: What undoing a rewind would change
      parameters:
        - { $ref: '#/components/parameters/id' }
        - { name: undoId, in: query, schema: { type: string }, description: The latest rewind if absent }
      responses:
        '200': { $ref: '#/components/responses/Rewind' }
        default: { $ref: '#/components/responses/Failure' }
    post:
      summary: Bring back what a rewind overwrote; this is a rewind itself
      parameters:
        - { $ref: '#/components/parameters/id' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/RewindUndoRequest' } } } }
      responses:
        '200': { $ref: '#/components/responses/Rewind' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/projects/{id}/check:
    get:
      summary: The project's check, or a suggestion for one
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/ProjectCheck' }
        default: { $ref: '#/components/responses/Failure' }
    put:
      summary: Replace the project's check with all its settings
      parameters:
        - { $ref: '#/components/parameters/id' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/ProjectCheck' } } } }
      responses:
        '200': { $ref: '#/components/responses/ProjectCheck' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/projects/{id}/setup:
    get:
      summary: The command that prepares the project's new worktrees
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/WorktreeSetup' }
        default: { $ref: '#/components/responses/Failure' }
    put:
      summary: Replace that command
      parameters:
        - { $ref: '#/components/parameters/id' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/WorktreeSetup' } } } }
      responses:
        '200': { $ref: '#/components/responses/WorktreeSetup' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/check:
    get:
      summary: The latest run of the check with its output; 404 if there has been none
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/CommandRun' }
        default: { $ref: '#/components/responses/Failure' }
    post:
      summary: Start the check unless it is running, and return at once
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/CommandRun' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/check/stop:
    post:
      summary: End the check and all that it started
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/CommandRun' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/check/send:
    post:
      summary: Send Claude the failure of the check
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/Receipt' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/setup:
    get:
      summary: The latest run of the set-up command with its output; 404 if there has been none
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/CommandRun' }
        default: { $ref: '#/components/responses/Failure' }
    post:
      summary: Start the set-up command unless it is running, and return at once
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/CommandRun' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/setup/stop:
    post:
      summary: End the set-up command and all that it started
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/CommandRun' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/setup/send:
    post:
      summary: Send Claude the failure of the set-up command
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/Receipt' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/commit:
    post:
      summary: Commit files in the session's folder, which may be a worktree
      parameters:
        - { $ref: '#/components/parameters/id' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/CommitRequest' } } } }
      responses:
        '200': { $ref: '#/components/responses/GitCommit' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/commit/suggestion:
    post:
      summary: Ask Claude for a commit message, without adding to the conversation
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/CommitSuggestion' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/branch:
    get:
      summary: Where the branch stands as of the last fetch
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/BranchStatus' }
        default: { $ref: '#/components/responses/Failure' }
    post:
      summary: Create a branch and switch to it
      parameters:
        - { $ref: '#/components/parameters/id' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/BranchRequest' } } } }
      responses:
        '200': { $ref: '#/components/responses/BranchStatus' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/fetch:
    post:
      summary: Ask the remote for its new commits
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/BranchStatus' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/pull:
    post:
      summary: Fetch, then merge or rebase as pull.rebase says; a conflict changes nothing
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/BranchStatus' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/push:
    post:
      summary: Push the branch under its own name; never forced
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/BranchStatus' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/pull-request:
    get:
      summary: The branch's pull request with its checks, or how to open one
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/PullRequestStatus' }
        default: { $ref: '#/components/responses/Failure' }
    post:
      summary: Push the branch and open a pull request through gh
      parameters:
        - { $ref: '#/components/parameters/id' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/NewPullRequest' } } } }
      responses:
        '200': { $ref: '#/components/responses/PullRequestStatus' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/pull-request/merge:
    post:
      summary: Merge the open pull request
      parameters:
        - { $ref: '#/components/parameters/id' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/PullRequestMerge' } } } }
      responses:
        '200': { $ref: '#/components/responses/PullRequestStatus' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/pull-request/send:
    post:
      summary: Send Claude the log of a failed check
      parameters:
        - { $ref: '#/components/parameters/id' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/CheckLogRequest' } } } }
      responses:
        '200': { $ref: '#/components/responses/Receipt' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/worktree:
    delete:
      summary: Remove the worktree and its branch; 409 while work would be lost
      parameters:
        - { $ref: '#/components/parameters/id' }
        - { name: keepBranch, in: query, schema: { type: boolean }, description: Keeps the branch with its unmerged commits }
      responses:
        '200': { $ref: '#/components/responses/Deletion' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/worktree/update:
    post:
      summary: Merge the base branch into the worktree's
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/BranchStatus' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/worktree/merge:
    post:
      summary: Merge the worktree's branch into the local base branch
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/BranchStatus' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/sessions/{id}/export:
    get:
      summary: The conversation as a file
      parameters:
        - { $ref: '#/components/parameters/id' }
        - { name: format, in: query, schema: { enum: [markdown, json], default: markdown } }
      responses:
        '200': { description: The bytes without an envelope, content: { '*/*': {} } }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/trash/empty:
    post:
      summary: Erase the sessions in the trash; there is no undo
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/EmptyTrashRequest' } } } }
      responses:
        '200': { $ref: '#/components/responses/Erasure' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/search:
    get:
      summary: Messages and tool output that have these words
      parameters:
        - { $ref: '#/components/parameters/machines' }
        - { name: q, in: query, schema: { type: string }, description: The words to look for; may be empty with file }
        - { name: group, in: query, schema: { enum: [session] }, description: One hit for each session }
        - { name: kind, in: query, schema: { enum: [prompt, reply, output] } }
        - { name: from, in: query, schema: { type: string }, description: A day or a time }
        - { name: to, in: query, schema: { type: string }, description: A day (included) or a time }
        - { name: timeZone, in: query, schema: { type: string }, description: For the days }
        - { name: file, in: query, schema: { type: string }, description: Only sessions whose editing tools changed this path or a path that ends so }
        - { name: sessionId, in: query, schema: { type: string }, description: Limits it to one session }
        - { $ref: '#/components/parameters/projectId' }
        - { $ref: '#/components/parameters/page' }
        - { $ref: '#/components/parameters/limit' }
      responses:
        '200': { $ref: '#/components/responses/SearchHitPage' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/usage:
    get:
      summary: Tokens and cost, also of transcripts that are gone
      parameters:
        - { name: by, in: query, schema: { enum: [day, model, project, session], default: day } }
        - { name: from, in: query, schema: { type: string }, description: A day or a time }
        - { name: to, in: query, schema: { type: string }, description: A day (included) or a time }
        - { name: timeZone, in: query, schema: { type: string }, description: Such as Europe/Paris; the server's if absent }
      responses:
        '200': { $ref: '#/components/responses/UsageReport' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/usage/limits:
    get:
      summary: How much of a subscription's limits is used, as Claude Code last reported it
      responses:
        '200': { $ref: '#/components/responses/PlanLimits' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/schedules:
    get:
      summary: Schedules, Claude's own jobs and waits for a usage limit; soonest first, and paused ones last
      parameters:
        - { name: sessionId, in: query, schema: { type: string, format: uuid }, description: Only those that send to this session }
        - { $ref: '#/components/parameters/page' }
        - { $ref: '#/components/parameters/limit' }
      responses:
        '200': { $ref: '#/components/responses/SchedulePage' }
        default: { $ref: '#/components/responses/Failure' }
    post:
      summary: Schedule a prompt; 403 UNTRUSTED in a folder that is not trusted, and 409 beyond 100 schedules
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/ScheduleRequest' } } } }
      responses:
        '200': { $ref: '#/components/responses/Schedule' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/schedules/{id}:
    put:
      summary: Replace, pause or resume a schedule; 409 for a job of Claude's or a wait for a usage limit
      parameters:
        - { $ref: '#/components/parameters/id' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/ScheduleRequest' } } } }
      responses:
        '200': { $ref: '#/components/responses/Schedule' }
        default: { $ref: '#/components/responses/Failure' }
    delete:
      summary: Cancel anything that the list has; a run that has begun goes on
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/Deletion' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/skills:
    get:
      summary: Skills, without their content
      parameters:
        - { name: search, in: query, schema: { type: string }, description: Words in the name or description }
        - { $ref: '#/components/parameters/projectId' }
        - { $ref: '#/components/parameters/page' }
        - { $ref: '#/components/parameters/limit' }
      responses:
        '200': { $ref: '#/components/responses/SkillPage' }
        default: { $ref: '#/components/responses/Failure' }
    post:
      summary: Create a skill
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/NewSkill' } } } }
      responses:
        '200': { $ref: '#/components/responses/Skill' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/skills/{name}:
    get:
      summary: One skill, by name or id, with its content
      parameters:
        - { $ref: '#/components/parameters/name' }
        - { $ref: '#/components/parameters/projectId' }
      responses:
        '200': { $ref: '#/components/responses/Skill' }
        default: { $ref: '#/components/responses/Failure' }
    put:
      summary: Replace the text of SKILL.md; 409 on a stale revision
      parameters:
        - { $ref: '#/components/parameters/name' }
        - { $ref: '#/components/parameters/projectId' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/SkillUpdate' } } } }
      responses:
        '200': { $ref: '#/components/responses/Skill' }
        default: { $ref: '#/components/responses/Failure' }
    delete:
      summary: Delete a skill; the history can bring it back
      parameters:
        - { $ref: '#/components/parameters/name' }
        - { $ref: '#/components/parameters/projectId' }
      responses:
        '200': { $ref: '#/components/responses/Deletion' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/skills/{name}/enable:
    post:
      summary: Enable a skill
      parameters:
        - { $ref: '#/components/parameters/name' }
        - { $ref: '#/components/parameters/projectId' }
      responses:
        '200': { $ref: '#/components/responses/Enablement' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/skills/{name}/disable:
    post:
      summary: Disable a skill; 409 for a plugin's
      parameters:
        - { $ref: '#/components/parameters/name' }
        - { $ref: '#/components/parameters/projectId' }
      responses:
        '200': { $ref: '#/components/responses/Enablement' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/skills/search:
    get:
      summary: Search GitHub; 429 with Retry-After while it limits requests
      parameters:
        - { name: q, in: query, required: true, schema: { type: string }, description: The words to look for }
        - { $ref: '#/components/parameters/page' }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 100, default: 20 } }
      responses:
        '200': { $ref: '#/components/responses/SkillListingFindings' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/skills/preview:
    post:
      summary: What an installation would bring
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/SkillInstallation' } } } }
      responses:
        '200': { $ref: '#/components/responses/SkillPreview' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/skills/install:
    post:
      summary: Install a skill from GitHub; 409 if the name is taken, unless overwrite is set
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/SkillInstallation' } } } }
      responses:
        '200': { $ref: '#/components/responses/Skill' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/github/token:
    get:
      summary: Whether there is a GitHub token
      responses:
        '200': { $ref: '#/components/responses/GitHubAccess' }
        default: { $ref: '#/components/responses/Failure' }
    put:
      summary: Save a GitHub token
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/GitHubToken' } } } }
      responses:
        '200': { $ref: '#/components/responses/GitHubAccess' }
        default: { $ref: '#/components/responses/Failure' }
    delete:
      summary: Forget the saved GitHub token
      responses:
        '200': { $ref: '#/components/responses/GitHubAccess' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/mcp:
    get:
      summary: MCP servers; with a project and no scope, those of all three
      parameters:
        - { $ref: '#/components/parameters/reveal' }
        - { $ref: '#/components/parameters/serverScope' }
        - { $ref: '#/components/parameters/projectId' }
        - { $ref: '#/components/parameters/page' }
        - { $ref: '#/components/parameters/limit' }
      responses:
        '200': { $ref: '#/components/responses/MCPServerPage' }
        default: { $ref: '#/components/responses/Failure' }
    post:
      summary: Add an MCP server
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/MCPDefinition' } } } }
      responses:
        '200': { $ref: '#/components/responses/MCPServer' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/mcp/check:
    post:
      summary: Check the enabled user-scope servers that have had no check for 15 minutes, and list that scope
      parameters:
        - { $ref: '#/components/parameters/page' }
        - { $ref: '#/components/parameters/limit' }
      responses:
        '200': { $ref: '#/components/responses/MCPServerPage' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/mcp/{name}:
    get:
      summary: One MCP server; without a scope, the one that Claude Code would use
      parameters:
        - { $ref: '#/components/parameters/reveal' }
        - { $ref: '#/components/parameters/name' }
        - { $ref: '#/components/parameters/scope' }
        - { $ref: '#/components/parameters/projectId' }
      responses:
        '200': { $ref: '#/components/responses/MCPServer' }
        default: { $ref: '#/components/responses/Failure' }
    put:
      summary: Change or rename an MCP server; what is absent or masked stays, but a url on another origin needs its headers given
      parameters:
        - { $ref: '#/components/parameters/name' }
        - { $ref: '#/components/parameters/scope' }
        - { $ref: '#/components/parameters/projectId' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/MCPDefinition' } } } }
      responses:
        '200': { $ref: '#/components/responses/MCPServer' }
        default: { $ref: '#/components/responses/Failure' }
    delete:
      summary: Delete an MCP server
      parameters:
        - { $ref: '#/components/parameters/name' }
        - { $ref: '#/components/parameters/scope' }
        - { $ref: '#/components/parameters/projectId' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/MCPPlace' } } } }
      responses:
        '200': { $ref: '#/components/responses/Deletion' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/mcp/{name}/check:
    post:
      summary: Start it to measure its health; a project's must be trusted and approved
      parameters:
        - { $ref: '#/components/parameters/name' }
        - { $ref: '#/components/parameters/scope' }
        - { $ref: '#/components/parameters/projectId' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/MCPPlace' } } } }
      responses:
        '200': { $ref: '#/components/responses/MCPServer' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/mcp/{name}/login:
    post:
      summary: Begin an OAuth login, which waits for ten minutes
      parameters:
        - { $ref: '#/components/parameters/name' }
        - { $ref: '#/components/parameters/scope' }
        - { $ref: '#/components/parameters/projectId' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/MCPLoginRequest' } } } }
      responses:
        '200': { $ref: '#/components/responses/MCPLogin' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/mcp-logins:
    post:
      summary: Complete a login with the address at which the browser ended
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/MCPLoginAnswer' } } } }
      responses:
        '200': { $ref: '#/components/responses/MCPServer' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/mcp/{name}/approve:
    post:
      summary: Let a server of the project's .mcp.json start
      parameters:
        - { $ref: '#/components/parameters/name' }
        - { $ref: '#/components/parameters/projectId' }
      responses:
        '200': { $ref: '#/components/responses/MCPServer' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/mcp/{name}/enable:
    post:
      summary: Enable it for a project or, without one, everywhere
      parameters:
        - { $ref: '#/components/parameters/name' }
        - { $ref: '#/components/parameters/scope' }
        - { $ref: '#/components/parameters/projectId' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/MCPPlace' } } } }
      responses:
        '200': { $ref: '#/components/responses/Enablement' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/mcp/{name}/disable:
    post:
      summary: Disable it for a project or, without one, everywhere
      parameters:
        - { $ref: '#/components/parameters/name' }
        - { $ref: '#/components/parameters/scope' }
        - { $ref: '#/components/parameters/projectId' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/MCPPlace' } } } }
      responses:
        '200': { $ref: '#/components/responses/Enablement' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/mcp-registry:
    get:
      summary: Search the MCP registry
      parameters:
        - { name: q, in: query, schema: { type: string }, description: The words to look for }
        - { name: cursor, in: query, schema: { type: string }, description: The nextCursor of the page before }
      responses:
        '200': { $ref: '#/components/responses/MCPListingFindings' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/plugins:
    get:
      summary: Installed plugins
      parameters:
        - { $ref: '#/components/parameters/projectId' }
        - { $ref: '#/components/parameters/page' }
        - { $ref: '#/components/parameters/limit' }
      responses:
        '200': { $ref: '#/components/responses/PluginPage' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/plugins/search:
    get:
      summary: Plugins that the marketplaces offer
      parameters:
        - { name: q, in: query, schema: { type: string }, description: The words to look for }
        - { name: category, in: query, schema: { type: string }, description: Only this category }
        - { $ref: '#/components/parameters/projectId' }
        - { $ref: '#/components/parameters/page' }
        - { $ref: '#/components/parameters/limit' }
      responses:
        '200': { $ref: '#/components/responses/PluginPage' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/plugins/install:
    post:
      summary: Install a plugin
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/PluginRequest' } } } }
      responses:
        '200': { $ref: '#/components/responses/Plugin' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/plugins/{name}:
    delete:
      summary: Uninstall a plugin, given as name or name@marketplace
      parameters:
        - { $ref: '#/components/parameters/name' }
        - { $ref: '#/components/parameters/projectId' }
      responses:
        '200': { $ref: '#/components/responses/Deletion' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/plugins/{name}/update:
    post:
      summary: Update a plugin
      parameters:
        - { $ref: '#/components/parameters/name' }
        - { $ref: '#/components/parameters/projectId' }
      responses:
        '200': { $ref: '#/components/responses/Plugin' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/plugins/{name}/enable:
    post:
      summary: Enable a plugin
      parameters:
        - { $ref: '#/components/parameters/name' }
        - { $ref: '#/components/parameters/projectId' }
      responses:
        '200': { $ref: '#/components/responses/Enablement' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/plugins/{name}/disable:
    post:
      summary: Disable a plugin
      parameters:
        - { $ref: '#/components/parameters/name' }
        - { $ref: '#/components/parameters/projectId' }
      responses:
        '200': { $ref: '#/components/responses/Enablement' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/plugins/marketplace:
    get:
      summary: The marketplaces, with their plugins
      parameters:
        - { $ref: '#/components/parameters/projectId' }
        - { $ref: '#/components/parameters/page' }
        - { $ref: '#/components/parameters/limit' }
      responses:
        '200': { $ref: '#/components/responses/MarketplacePage' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/plugins/marketplaces:
    post:
      summary: The same as POST /marketplaces
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/NewMarketplace' } } } }
      responses:
        '200': { $ref: '#/components/responses/Marketplace' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/marketplaces:
    get:
      summary: The same as GET /plugins/marketplace
      parameters:
        - { $ref: '#/components/parameters/projectId' }
        - { $ref: '#/components/parameters/page' }
        - { $ref: '#/components/parameters/limit' }
      responses:
        '200': { $ref: '#/components/responses/MarketplacePage' }
        default: { $ref: '#/components/responses/Failure' }
    post:
      summary: Add a marketplace
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/NewMarketplace' } } } }
      responses:
        '200': { $ref: '#/components/responses/Marketplace' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/marketplaces/{name}/update:
    post:
      summary: Fetch a marketplace's catalog again
      parameters:
        - { $ref: '#/components/parameters/name' }
      responses:
        '200': { $ref: '#/components/responses/Marketplace' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/marketplaces/{name}:
    delete:
      summary: Remove a marketplace and uninstall its plugins
      parameters:
        - { $ref: '#/components/parameters/name' }
      responses:
        '200': { $ref: '#/components/responses/Deletion' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/config:
    get:
      summary: A settings file, with its secrets masked
      parameters:
        - { $ref: '#/components/parameters/reveal' }
        - { $ref: '#/components/parameters/scope' }
        - { $ref: '#/components/parameters/projectId' }
      responses:
        '200': { $ref: '#/components/responses/ConfigText' }
        default: { $ref: '#/components/responses/Failure' }
    put:
      summary: Save settings as text or content; 409 on a stale revision
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/ConfigUpdate' } } } }
      responses:
        '200': { $ref: '#/components/responses/ConfigText' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/settings:
    get:
      summary: The same as GET /config
      parameters:
        - { $ref: '#/components/parameters/reveal' }
        - { $ref: '#/components/parameters/scope' }
        - { $ref: '#/components/parameters/projectId' }
      responses:
        '200': { $ref: '#/components/responses/ConfigText' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/config/validate:
    post:
      summary: Whether Claude Code would use these settings
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/ConfigUpdate' } } } }
      responses:
        '200': { $ref: '#/components/responses/ConfigValidation' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/config/effective:
    get:
      summary: The effective settings with their scopes, and the permission rules
      parameters:
        - { $ref: '#/components/parameters/reveal' }
        - { $ref: '#/components/parameters/projectId' }
      responses:
        '200': { $ref: '#/components/responses/EffectiveSettings' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/config/permissions/{id}:
    delete:
      summary: Remove a permission rule
      parameters:
        - { $ref: '#/components/parameters/id' }
        - { $ref: '#/components/parameters/projectId' }
      responses:
        '200': { $ref: '#/components/responses/Deletion' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/config/instructions:
    get:
      summary: CLAUDE.md
      parameters:
        - { $ref: '#/components/parameters/scope' }
        - { $ref: '#/components/parameters/projectId' }
      responses:
        '200': { $ref: '#/components/responses/ConfigText' }
        default: { $ref: '#/components/responses/Failure' }
    put:
      summary: Save CLAUDE.md; 409 on a stale revision
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/ConfigUpdate' } } } }
      responses:
        '200': { $ref: '#/components/responses/ConfigText' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/config/hooks:
    get:
      summary: The hooks of a settings file, and Claude Code's catalog of events
      parameters:
        - { $ref: '#/components/parameters/reveal' }
        - { $ref: '#/components/parameters/scope' }
        - { $ref: '#/components/parameters/projectId' }
      responses:
        '200': { $ref: '#/components/responses/HookList' }
        default: { $ref: '#/components/responses/Failure' }
    post:
      summary: Add a hook; 400 if Claude Code would not use it
      parameters:
        - { $ref: '#/components/parameters/scope' }
        - { $ref: '#/components/parameters/projectId' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/HookDefinition' } } } }
      responses:
        '200': { $ref: '#/components/responses/HookList' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/config/hooks/{id}:
    put:
      summary: Change a hook; 404 if it has changed since it was listed
      parameters:
        - { $ref: '#/components/parameters/id' }
        - { $ref: '#/components/parameters/scope' }
        - { $ref: '#/components/parameters/projectId' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/HookDefinition' } } } }
      responses:
        '200': { $ref: '#/components/responses/HookList' }
        default: { $ref: '#/components/responses/Failure' }
    delete:
      summary: Delete a hook
      parameters:
        - { $ref: '#/components/parameters/id' }
        - { $ref: '#/components/parameters/scope' }
        - { $ref: '#/components/parameters/projectId' }
      responses:
        '200': { $ref: '#/components/responses/Deletion' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/config/documents:
    get:
      summary: Subagents or memory files
      parameters:
        - { name: kind, in: query, required: true, schema: { enum: [subagent, memory] } }
        - { $ref: '#/components/parameters/projectId' }
        - { $ref: '#/components/parameters/page' }
        - { $ref: '#/components/parameters/limit' }
      responses:
        '200': { $ref: '#/components/responses/SetupDocumentPage' }
        default: { $ref: '#/components/responses/Failure' }
    post:
      summary: Write a subagent
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/NewSkill' } } } }
      responses:
        '200': { $ref: '#/components/responses/SetupDocument' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/config/documents/{id}:
    get:
      summary: Its text
      parameters:
        - { $ref: '#/components/parameters/id' }
        - { $ref: '#/components/parameters/projectId' }
      responses:
        '200': { $ref: '#/components/responses/ConfigText' }
        default: { $ref: '#/components/responses/Failure' }
    put:
      summary: Save it; 409 on a stale revision
      parameters:
        - { $ref: '#/components/parameters/id' }
        - { $ref: '#/components/parameters/projectId' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/FileEdit' } } } }
      responses:
        '200': { $ref: '#/components/responses/ConfigText' }
        default: { $ref: '#/components/responses/Failure' }
    delete:
      summary: Delete it
      parameters:
        - { $ref: '#/components/parameters/id' }
        - { $ref: '#/components/parameters/projectId' }
      responses:
        '200': { $ref: '#/components/responses/Deletion' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/config/history:
    get:
      summary: Changes to the set-up, newest first
      parameters:
        - { $ref: '#/components/parameters/page' }
        - { $ref: '#/components/parameters/limit' }
      responses:
        '200': { $ref: '#/components/responses/ConfigChangePage' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/config/history/{id}:
    get:
      summary: One change, with its diff
      parameters:
        - { $ref: '#/components/parameters/reveal' }
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/ConfigChange' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/config/history/{id}/restore:
    post:
      summary: Undo a change, and return the undo's own entry; 409 if later edits are in the way
      parameters:
        - { $ref: '#/components/parameters/id' }
      requestBody:
        content: { application/json: { schema: { $ref: '#/components/schemas/UndoRequest' } } }
      responses:
        '200': { $ref: '#/components/responses/ConfigChange' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/stats:
    get:
      summary: The dashboard's counts
      responses:
        '200': { $ref: '#/components/responses/Stats' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/stats/recent:
    get:
      summary: The latest sessions
      parameters:
        - { $ref: '#/components/parameters/page' }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 100, default: 10 } }
      responses:
        '200': { $ref: '#/components/responses/SessionPage' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/activity:
    get:
      summary: The latest changes to the set-up, and new devices
      parameters:
        - { $ref: '#/components/parameters/page' }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 500, default: 10 } }
      responses:
        '200': { $ref: '#/components/responses/ConfigChangePage' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/jobs:
    get:
      summary: Downloads and installations that are under way
      parameters:
        - { $ref: '#/components/parameters/page' }
        - { $ref: '#/components/parameters/limit' }
      responses:
        '200': { $ref: '#/components/responses/SetupJobPage' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/alerts:
    get:
      summary: Where alerts go, and which are sent
      responses:
        '200': { $ref: '#/components/responses/AlertSettings' }
        default: { $ref: '#/components/responses/Failure' }
    put:
      summary: Choose which alerts are sent; an absent field keeps its value
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/AlertChoices' } } } }
      responses:
        '200': { $ref: '#/components/responses/AlertSettings' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/alerts/test:
    post:
      summary: Send a test alert once on every channel, and report each outcome
      responses:
        '200': { $ref: '#/components/responses/AlertOutcomePage' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/alerts/confirmation:
    post:
      summary: Say that the test alert has arrived; 409 if there is no such channel
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/AlertConfirmation' } } } }
      responses:
        '200': { $ref: '#/components/responses/AlertSettings' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/alerts/push:
    get:
      summary: The server's VAPID key
      responses:
        '200': { $ref: '#/components/responses/PushKey' }
        default: { $ref: '#/components/responses/Failure' }
    put:
      summary: Subscribe this device to Web Push; 422 unless the endpoint is https and the keys are valid
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/PushSubscription' } } } }
      responses:
        '200': { $ref: '#/components/responses/AlertSettings' }
        default: { $ref: '#/components/responses/Failure' }
    delete:
      summary: End this device's subscription
      responses:
        '200': { $ref: '#/components/responses/AlertSettings' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/alerts/apns:
    put:
      summary: Register this device for native push
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/APNsRegistration' } } } }
      responses:
        '200': { $ref: '#/components/responses/AlertSettings' }
        default: { $ref: '#/components/responses/Failure' }
    delete:
      summary: End this device's native push
      responses:
        '200': { $ref: '#/components/responses/AlertSettings' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/alerts/apns/key:
    put:
      summary: Save the key for Apple's push service, which is never sent back
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/APNsKey' } } } }
      responses:
        '200': { $ref: '#/components/responses/AlertSettings' }
        default: { $ref: '#/components/responses/Failure' }
    delete:
      summary: Delete that key
      responses:
        '200': { $ref: '#/components/responses/AlertSettings' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/machines:
    get:
      summary: The linked machines
      parameters:
        - { $ref: '#/components/parameters/page' }
        - { $ref: '#/components/parameters/limit' }
      responses:
        '200': { $ref: '#/components/responses/MachinePage' }
        default: { $ref: '#/components/responses/Failure' }
    post:
      summary: Link a machine by its pairing link
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/LinkRequest' } } } }
      responses:
        '200': { $ref: '#/components/responses/Machine' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/machines/{id}:
    delete:
      summary: Unlink it
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/Deletion' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/link:
    get:
      security: []
      summary: What a server asks before it links this one
      responses:
        '200': { $ref: '#/components/responses/LinkOffer' }
        default: { $ref: '#/components/responses/Failure' }
    delete:
      summary: End the link that calls it
      responses:
        '200': { $ref: '#/components/responses/Deletion' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/link/events:
    post:
      summary: The stream that keeps a linked server's mirror fresh. It is only for ILS itself
      responses:
        '200': { description: Server-sent events, content: { text/event-stream: {} } }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/alerts/webhook:
    put:
      summary: Save the ntfy or webhook address; the masked form keeps the real one; 422 if it is not usable
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/Webhook' } } } }
      responses:
        '200': { $ref: '#/components/responses/AlertSettings' }
        default: { $ref: '#/components/responses/Failure' }
    delete:
      summary: Remove that address
      responses:
        '200': { $ref: '#/components/responses/AlertSettings' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/alerts/presence:
    post:
      summary: Say every 5 s that the user is looking at a session, which then raises no alerts
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/Presence' } } } }
      responses:
        '200': { $ref: '#/components/responses/Acknowledgement' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/hook:
    get:
      summary: Whether the hook for external sessions is installed and works
      responses:
        '200': { $ref: '#/components/responses/HookStatus' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/hook/install:
    post:
      summary: Install or repair the hook; 409 if the settings file has a mistake
      responses:
        '200': { $ref: '#/components/responses/HookStatus' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/hook/remove:
    post:
      summary: Remove the hook; 409 if the settings file has a mistake
      responses:
        '200': { $ref: '#/components/responses/HookStatus' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/server/addresses:
    get:
      summary: Where the server can be reached; the likeliest from anywhere first
      parameters:
        - { name: url, in: query, schema: { type: string }, description: The address in use; listed too if the request came through it }
        - { name: also, in: query, schema: { type: string }, description: Another address to list with a question }
        - { $ref: '#/components/parameters/page' }
        - { $ref: '#/components/parameters/limit' }
      responses:
        '200': { $ref: '#/components/responses/ReachableAddressPage' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/server/proof:
    post:
      summary: Answer an address's question; 403 unless the request came through that address
      security: []
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/IdentityChallenge' } } } }
      responses:
        '200': { $ref: '#/components/responses/IdentityProof' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/server/invitation:
    post:
      summary: A link to an address with its QR code; 422 for an address that is not listed
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/InvitationRequest' } } } }
      responses:
        '200': { $ref: '#/components/responses/Invitation' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/server/remote:
    get:
      summary: The addresses, and the state of each way to reach the server
      responses:
        '200': { $ref: '#/components/responses/RemoteAccess' }
        default: { $ref: '#/components/responses/Failure' }
    put:
      summary: Switch a way on or off, or set the public address; 409 if the server's options fix it, 422 if it is malformed, 503 with the reason if it cannot work
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/RemoteAccessChange' } } } }
      responses:
        '200': { $ref: '#/components/responses/RemoteAccess' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/server/readiness:
    get:
      summary: The facts of the checklist for leaving
      responses:
        '200': { $ref: '#/components/responses/Readiness' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/server/keep-awake:
    put:
      summary: Keep the machine awake while a session works or waits; tries it at once
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/KeepAwakeChange' } } } }
      responses:
        '200': { $ref: '#/components/responses/KeepAwake' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/tunnel/status:
    get:
      summary: The state of the tunnel
      responses:
        '200': { $ref: '#/components/responses/TunnelStatus' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/tunnel/start:
    post:
      summary: Start the tunnel and wait up to 20 s for it; 503 without cloudflared, 422 for a malformed token
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/TunnelRequest' } } } }
      responses:
        '200': { $ref: '#/components/responses/TunnelStatus' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/tunnel/stop:
    post:
      summary: Stop the tunnel
      responses:
        '200': { $ref: '#/components/responses/TunnelStatus' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/tunnel/token:
    delete:
      summary: Forget the named tunnel's token and stop it
      responses:
        '200': { $ref: '#/components/responses/TunnelStatus' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/system/metrics:
    get:
      summary: A fresh sample of the machine
      responses:
        '200': { $ref: '#/components/responses/SystemMetrics' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/system/metrics/live:
    get:
      summary: The recent samples and then one every 2 s, over a WebSocket
      responses:
        '101': { description: Each text message is a SystemMetrics. }
        default: { $ref: '#/components/responses/Failure' }
    post:
      summary: The same as server-sent events
      responses:
        '200': { description: Events named metrics whose data is a SystemMetrics, content: { text/event-stream: {} } }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/system/processes:
    get:
      summary: The machine's processes, without their arguments
      parameters:
        - { name: sort, in: query, schema: { enum: [cpu, memory, name, pid], default: cpu }, description: The order }
        - { name: claude, in: query, schema: { type: boolean }, description: Only each claude and what it started }
        - { $ref: '#/components/parameters/page' }
        - { $ref: '#/components/parameters/limit' }
      responses:
        '200': { $ref: '#/components/responses/HostProcessPage' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/system/files:
    get:
      summary: What a folder holds; 403 outside the home and project folders and for credentials, 404 if missing, 422 for a file
      parameters:
        - { name: path, in: query, schema: { type: string }, description: Absolute or from ~; the home folder if absent }
        - { $ref: '#/components/parameters/page' }
        - { $ref: '#/components/parameters/limit' }
      responses:
        '200': { $ref: '#/components/responses/FileListing' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/system/files/search:
    get:
      summary: Up to 100 files below a folder, by name
      parameters:
        - { name: path, in: query, schema: { type: string }, description: The home folder unless given }
        - { name: q, in: query, required: true, schema: { type: string }, description: Words of the path }
      responses:
        '200': { $ref: '#/components/responses/FileFindings' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/system/files/preview:
    get:
      summary: The start of a file; 403 and 404 as for a folder, 422 for a folder
      parameters:
        - { $ref: '#/components/parameters/reveal' }
        - { name: path, in: query, required: true, schema: { type: string }, description: Absolute or from ~ }
      responses:
        '200': { $ref: '#/components/responses/FilePreview' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/system/files/text:
    get:
      summary: A file's text for editing, if its preview has isEditable
      parameters:
        - { name: path, in: query, required: true, schema: { type: string }, description: 'Absolute, or from ~' }
      responses:
        '200': { $ref: '#/components/responses/ConfigText' }
        default: { $ref: '#/components/responses/Failure' }
    put:
      summary: Save it with its line endings and mode; 409 if it has changed. The settings history can undo this
      parameters:
        - { name: path, in: query, required: true, schema: { type: string }, description: 'Absolute, or from ~' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/FileEdit' } } } }
      responses:
        '200': { $ref: '#/components/responses/ConfigText' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/system/files/content:
    get:
      summary: A whole file; also 403 for a settings file that holds secrets
      parameters:
        - { $ref: '#/components/parameters/reveal' }
        - { name: path, in: query, required: true, schema: { type: string }, description: Absolute or from ~ }
      responses:
        '200': { description: The bytes without an envelope, content: { '*/*': {} } }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/server/doctor:
    get:
      summary: Run the checks of `ils doctor`
      parameters:
        - { $ref: '#/components/parameters/page' }
        - { $ref: '#/components/parameters/limit' }
      responses:
        '200': { $ref: '#/components/responses/DiagnosisPage' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/chat/permissions/events:
    post:
      summary: Follow the approvals that wait, in every session
      parameters:
        - { $ref: '#/components/parameters/page' }
        - { $ref: '#/components/parameters/limit' }
      responses:
        '200':
          description: A `permissions` event at once and after each change. Its data is the page of Permissions, without an envelope.
          content: { text/event-stream: { schema: { type: string } } }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/terminals:
    get:
      summary: The terminals, oldest first
      parameters:
        - { $ref: '#/components/parameters/page' }
        - { $ref: '#/components/parameters/limit' }
      responses:
        '200': { $ref: '#/components/responses/TerminalPage' }
        default: { $ref: '#/components/responses/Failure' }
    post:
      summary: Start a terminal; 409 at the limit of 20, 409 SESSION_LIVE if another Claude Code has the session, 503 without tmux
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/NewTerminal' } } } }
      responses:
        '200': { $ref: '#/components/responses/Terminal' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/terminals/{id}:
    delete:
      summary: Close a terminal and hang up on what runs in it
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/Deletion' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/terminals/{id}/input:
    post:
      summary: Type raw keystrokes; 409 once the terminal has ended, 413 above 64 KB
      parameters:
        - { $ref: '#/components/parameters/id' }
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/Keystrokes' } } } }
      responses:
        '200': { $ref: '#/components/responses/KeystrokeReceipt' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/terminals/{id}/screen:
    get:
      summary: What a terminal shows
      parameters:
        - { $ref: '#/components/parameters/id' }
        - { name: scrollback, in: query, schema: { type: integer, minimum: 0, maximum: 5000 }, description: How many lines from above the screen to include }
      responses:
        '200': { $ref: '#/components/responses/TerminalScreen' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/terminals/{id}/live:
    get:
      summary: Follow a terminal and type into it over a WebSocket
      parameters:
        - { $ref: '#/components/parameters/id' }
        - { name: paced, in: query, schema: { type: boolean }, description: Send at most four screens that are not acknowledged }
      responses:
        '101': { description: Each text message is a TerminalEvent. The client sends TerminalCommands. }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/auth/connect:
    post:
      summary: Log in to another host by SSH; 409 HOST_KEY_UNKNOWN or HOST_KEY_CHANGED until hostKey confirms the key, 403 if the host refuses, 502 if it cannot be reached
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/SSHConnectRequest' } } } }
      responses:
        '200': { $ref: '#/components/responses/RemoteLogin' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/auth/disconnect:
    post:
      summary: End one SSH login, or all that this device made
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/DisconnectRequest' } } } }
      responses:
        '200': { $ref: '#/components/responses/Disconnection' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/ssh/logins:
    get:
      summary: The open SSH logins
      parameters:
        - { $ref: '#/components/parameters/page' }
        - { $ref: '#/components/parameters/limit' }
      responses:
        '200': { $ref: '#/components/responses/RemoteLoginPage' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/ssh/hosts:
    get:
      summary: The hosts whose keys are pinned, last used first
      parameters:
        - { $ref: '#/components/parameters/page' }
        - { $ref: '#/components/parameters/limit' }
      responses:
        '200': { $ref: '#/components/responses/KnownHostPage' }
        default: { $ref: '#/components/responses/Failure' }
  /api/v1/ssh/hosts/{id}:
    delete:
      summary: Forget a host's key
      parameters:
        - { $ref: '#/components/parameters/id' }
      responses:
        '200': { $ref: '#/components/responses/Deletion' }
        default: { $ref: '#/components/responses/Failure' }
components:
  securitySchemes:
    token: { type: http, scheme: bearer }
  parameters:
    machines: { name: machines, in: query, schema: { enum: [all] }, description: Adds the linked machines' items }
    id: { name: id, in: path, required: true, schema: { type: string, format: uuid } }
    name: { name: name, in: path, required: true, schema: { type: string } }
    projectId: { name: projectId, in: query, schema: { type: string, format: uuid } }
    scope: { name: scope, in: query, schema: { enum: [user, project, local] } }
    serverScope:
      name: scope
      in: query
      description: provided means managed and plugin
      schema: { enum: [user, project, local, managed, plugin, provided] }
    reveal: { name: reveal, in: query, description: Shows secrets instead of ***, schema: { type: boolean } }
    page: { name: page, in: query, schema: { type: integer, minimum: 1, default: 1 } }
    limit: { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 500, default: 50 } }
    sessionLimit: { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 100, default: 50 } }
    since: { name: since, in: query, description: What to compare with, schema: { enum: [turn, seen, start, commit, base] } }
    turnMessage: { name: messageId, in: query, description: Any message of the turn, schema: { type: string } }
    revision: { name: revision, in: query, description: From the list of changes; keeps to the same two snapshots, schema: { type: string } }
    changedPath: { name: path, in: query, required: true, description: As the list of changes has it, schema: { type: string } }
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
    TrustedFolderPage:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Page', properties: { items: { items: { $ref: '#/components/schemas/TrustedFolder' } } } }
    Project:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/Project' } }
    TrustedFolder:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/TrustedFolder' } }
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
            properties:
              data:
                properties:
                  droppedPrompts: { type: array, items: { type: string } }
                  droppedAttachments: { type: array, items: { $ref: '#/components/schemas/Attachment' } }
    Rewind:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/Rewind' } }
    GitStatus:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/GitStatus' } }
    GitDiff:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/GitDiff' } }
    GitCommit:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/GitCommit' } }
    SlashCommandPage:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Page', properties: { items: { items: { $ref: '#/components/schemas/SlashCommand' } } } }
    PathPage:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Page', properties: { items: { items: { type: string } } } }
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
    Preferences:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Preferences' }
    SearchHitPage:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Page', properties: { items: { items: { $ref: '#/components/schemas/SearchHit' } } } }
    UsageReport:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/UsageReport' }
    PlanLimits:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/PlanLimits' } }
    SchedulePage:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Page', properties: { items: { items: { $ref: '#/components/schemas/Schedule' } } } }
    Schedule:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/Schedule' } }
    SkillPage:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Page', properties: { items: { items: { $ref: '#/components/schemas/Skill' } } } }
    Skill:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Skill' }
    Enablement:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Enablement' }
    SkillListingFindings:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Findings', properties: { items: { items: { $ref: '#/components/schemas/SkillListing' } } } }
    SkillPreview:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/SkillPreview' }
    GitHubAccess:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/GitHubAccess' }
    MCPServerPage:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Page', properties: { items: { items: { $ref: '#/components/schemas/MCPServer' } } } }
    MCPServer:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/MCPServer' }
    MCPListingFindings:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Findings', properties: { items: { items: { $ref: '#/components/schemas/MCPListing' } } } }
    PluginPage:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Page', properties: { items: { items: { $ref: '#/components/schemas/Plugin' } } } }
    Plugin:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Plugin' }
    MarketplacePage:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Page', properties: { items: { items: { $ref: '#/components/schemas/Marketplace' } } } }
    Marketplace:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Marketplace' }
    ConfigText:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/ConfigText' }
    ConfigValidation:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/ConfigValidation' }
    EffectiveSettings:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/EffectiveSettings' }
    ConfigChangePage:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Page', properties: { items: { items: { $ref: '#/components/schemas/ConfigChange' } } } }
    ConfigChange:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/ConfigChange' }
    Stats:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Stats' }
    SetupJobPage:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Page', properties: { items: { items: { $ref: '#/components/schemas/SetupJob' } } } }
    AlertSettings:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/AlertSettings' }
    PushKey:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/PushKey' }
    HookStatus:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/HookStatus' }
    AlertOutcomePage:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Page', properties: { items: { items: { $ref: '#/components/schemas/AlertOutcome' } } } }
    ReachableAddressPage:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Page', properties: { items: { items: { $ref: '#/components/schemas/ReachableAddress' } } } }
    IdentityProof:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/IdentityProof' } }
    Invitation:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/Invitation' } }
    RemoteAccess:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/RemoteAccess' } }
    Readiness:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/Readiness' } }
    KeepAwake:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/KeepAwake' } }
    TunnelStatus:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/TunnelStatus' } }
    SystemMetrics:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/SystemMetrics' } }
    HostProcessPage:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Page', properties: { items: { items: { $ref: '#/components/schemas/HostProcess' } } } }
    FileListing:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/FileListing' } }
    FilePreview:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/FilePreview' } }
    DiagnosisPage:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Page', properties: { items: { items: { $ref: '#/components/schemas/Diagnosis' } } } }
    Terminal:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/Terminal' } }
    TerminalPage:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Page', properties: { items: { items: { $ref: '#/components/schemas/Terminal' } } } }
    KeystrokeReceipt:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/KeystrokeReceipt' } }
    TerminalScreen:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/TerminalScreen' } }
    RemoteLogin:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/RemoteLogin' } }
    RemoteLoginPage:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Page', properties: { items: { items: { $ref: '#/components/schemas/RemoteLogin' } } } }
    KnownHostPage:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Page', properties: { items: { items: { $ref: '#/components/schemas/KnownHost' } } } }
    Disconnection:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/Disconnection' } }
    SessionChanges:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/SessionChanges' } }
    ReviewCommentPage:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Page', properties: { items: { items: { $ref: '#/components/schemas/ReviewComment' } } } }
    ReviewComment:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/ReviewComment' } }
    PastRewindPage:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Page', properties: { items: { items: { $ref: '#/components/schemas/PastRewind' } } } }
    ProjectCheck:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/ProjectCheck' } }
    WorktreeSetup:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/WorktreeSetup' } }
    CommandRun:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/CommandRun' } }
    CommitSuggestion:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/CommitSuggestion' } }
    BranchStatus:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/BranchStatus' } }
    PullRequestStatus:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/PullRequestStatus' } }
    SessionTaskPage:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Page', properties: { items: { items: { $ref: '#/components/schemas/SessionTask' } } } }
    TaskOutput:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/TaskOutput' } }
    SessionTask:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/SessionTask' } }
    PreviewPage:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Page', properties: { items: { items: { $ref: '#/components/schemas/Preview' } } } }
    Preview:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/Preview' } }
    ContextBreakdown:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/ContextBreakdown' } }
    SideAnswer:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/SideAnswer' } }
    HookList:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/HookList' } }
    SetupDocumentPage:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Page', properties: { items: { items: { $ref: '#/components/schemas/SetupDocument' } } } }
    SetupDocument:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/SetupDocument' } }
    MCPLogin:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/MCPLogin' } }
    FileFindings:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/FileFindings' } }
    Erasure:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/Erasure' } }
    MachinePage:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties:
              data: { $ref: '#/components/schemas/Page', properties: { items: { items: { $ref: '#/components/schemas/Machine' } } } }
    Machine:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/Machine' } }
    LinkOffer:
      description: OK
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Success'
            properties: { data: { $ref: '#/components/schemas/LinkOffer' } }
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
        hostKey: { type: string, description: With HOST_KEY_UNKNOWN and HOST_KEY_CHANGED }
        reason: { type: string }
        trustQuestion: { $ref: '#/components/schemas/TrustQuestion' }
        suggestedPrompt: { type: string, description: With a merge conflict; a message that asks Claude to resolve it }
    Page:
      type: object
      required: [items, total, hasMore]
      properties:
        items: { type: array, items: { description: Any JSON } }
        total: { type: integer }
        hasMore: { type: boolean }
        offset: { type: integer }
        unanswered: { type: array, items: { type: string }, description: The ids of the linked machines that did not answer }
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
        index: { $ref: '#/components/schemas/IndexStatus' }
        minimumClaudeVersion: { type: string }
        sessionsInNeed: { type: integer, description: How many sessions wait or are unread }
        work: { $ref: '#/components/schemas/WorkSummary' }
        hasPushKey: { type: boolean }
        machineId: { type: string }
    Model:
      type: object
      required: [id, name]
      properties:
        id: { type: string }
        name: { type: string }
        description: { type: string }
        resolvedId: { type: string, description: The full name of the model that id stands for at present }
        effortLevels:
          type: array
          items: { type: string }
          description: The values of a session's effort, lowest first. Absent if the model has no such setting
        supportsFastMode: { type: boolean }
    PairingRequest:
      type: object
      required: [code, deviceName]
      properties:
        code: { type: string }
        deviceName: { type: string }
        isLink: { type: boolean, description: Asks for a token that opens only what a link needs }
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
        invitedBy: { type: string, description: The device whose pairing code it used }
        isLink: { type: boolean }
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
        description: { type: string, description: One line of plain text from its package.json or README }
        sessionCount: { type: integer }
        lastAccessedAt: { type: string, format: date-time }
        isTrusted: { type: boolean }
        trustQuestion: { $ref: '#/components/schemas/TrustQuestion' }
    TrustedFolder:
      type: object
      required: [id, path, extent]
      properties:
        id: { type: string, format: uuid }
        path: { type: string }
        extent: { type: string, examples: [repository, subfolders, folder] }
    TrustQuestion:
      type: object
      required: [path, extent, runs]
      properties:
        path: { type: string, description: The folder that would be trusted }
        extent: { type: string, examples: [repository, subfolders, folder] }
        runs: { type: array, items: { type: string }, description: What its files would run or allow }
    TrustRequest:
      type: object
      required: [path]
      properties:
        path: { type: string }
    SessionOptions:
      type: object
      properties:
        model: { type: [string, "null"] }
        fallbackModel: { type: [string, "null"] }
        permissionMode: { $ref: '#/components/schemas/PermissionMode' }
        systemPrompt: { type: [string, "null"] }
        maxBudgetUSD: { type: [number, "null"] }
        maxTurns: { type: [integer, "null"] }
        effort: { type: [string, "null"], description: One of a Model's effortLevels }
        fastMode: { type: [boolean, "null"], description: For a Model with supportsFastMode }
        continuesAfterLimit: { type: [boolean, "null"], description: Goes on by itself when a usage limit resets }
    SessionChange:
      $ref: '#/components/schemas/SessionOptions'
      type: object
      properties:
        name: { type: [string, "null"] }
        pinned: { type: boolean }
        isArchived: { type: boolean, description: Hides it from lists until something new is said in it }
        isUnread: { type: boolean }
    NewSession:
      description: Without a projectId or a path, it starts in the home folder
      $ref: '#/components/schemas/SessionChange'
      type: object
      properties:
        projectId: { type: string, format: uuid }
        path: { type: string }
        worktree: { type: boolean, description: Gives it a git worktree and a branch of its own }
        branch: { type: string, description: With worktree; named after the task if absent }
        base: { type: string, description: With worktree; the present commit if absent }
        trust: { type: boolean, description: Trusts the folder first }
        needsTrust: { type: boolean, description: Refuses with 403 UNTRUSTED in a folder that is not trusted }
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
        isFolderMissing: { type: boolean }
        context: { $ref: '#/components/schemas/ContextUse' }
        isLive: { type: boolean }
        pinned: { type: boolean }
        isArchived: { type: boolean, description: Hides it from lists until something new is said in it }
        resumeCommand: { type: string }
        trustQuestion: { $ref: '#/components/schemas/TrustQuestion' }
        backgroundTasks: { type: integer }
        scheduledJobs: { type: integer, description: How many jobs Claude has scheduled for itself; absent if none }
        limit: { $ref: '#/components/schemas/UsageLimit' }
        isInWorktree: { type: boolean, description: If so then projectId is that of the main checkout }
        check: { $ref: '#/components/schemas/CommandRun' }
        setup: { $ref: '#/components/schemas/CommandRun', description: The set-up command's latest run unless it passed }
        isUnread: { type: boolean, description: From the end of a turn that ran in ILS until a device reports its presence there }
        lastReply: { type: string, description: 'The start of that turn''s last reply, or why it failed' }
        lastChanges: { $ref: '#/components/schemas/TurnChanges' }
        step: { type: string, description: 'Its latest tool call, while it works' }
        machineId: { type: string, description: With machines=all }
        machineName: { type: string }
    UsageLimit:
      description: The usage limit that ended a session's last turn
      type: object
      required: [resetsAt, willContinue]
      properties:
        resetsAt: { type: string, format: date-time }
        willContinue: { type: boolean, description: Whether the session will go on by itself then }
    ContinuationRequest:
      type: object
      properties:
        afterLimit:
          type: [boolean, "null"]
          description: Sets willContinue instead of going on now; 409 if the session has no limit
    ForkRequest:
      type: object
      properties:
        name: { type: string }
        atMessageId: { type: string }
        trust: { type: boolean, description: Trusts the folder first }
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
        changes: { $ref: '#/components/schemas/TurnChanges', description: On the last reply of a turn that changed files }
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
        isTruncated: { type: boolean }
    Prompt:
      type: object
      required: [prompt]
      properties:
        prompt: { type: string, description: May be empty if there are attachments }
        messageId: { type: string, format: uuid }
        attachments: { type: array, maxItems: 10, items: { $ref: '#/components/schemas/Attachment' } }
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
        trust: { type: boolean, description: Trusts the folder first }
    Attachment:
      type: object
      required: [data]
      properties:
        name: { type: string }
        mediaType: { type: string }
        data: { type: string, contentEncoding: base64 }
    ContextUse:
      type: object
      required: [tokens]
      properties:
        tokens: { type: integer }
        window: { type: integer }
    MessageTarget:
      type: object
      required: [messageId]
      properties:
        messageId: { type: string }
    Rewind:
      type: object
      required: [files, insertions, deletions]
      properties:
        files: { type: array, items: { type: string } }
        insertions: { type: integer }
        deletions: { type: integer }
        skipped: { type: array, items: { type: string }, description: Files that stay because they have changed since }
        notes: { type: array, items: { type: string } }
        undoId: { type: string, format: uuid, description: Present once files have been put back }
    SlashCommand:
      type: object
      required: [name, isBuiltIn]
      properties:
        name: { type: string }
        description: { type: string }
        argumentHint: { type: string }
        isBuiltIn: { type: boolean }
    GitStatus:
      type: object
      required: [revision, total, files]
      properties:
        revision: { type: string }
        branch: { type: string }
        total: { type: integer }
        files: { type: array, items: { $ref: '#/components/schemas/GitFile' } }
    GitFile:
      type: object
      required: [path, status]
      properties:
        path: { type: string }
        status: { enum: [modified, added, untracked, deleted, renamed, conflicted] }
        oldPath: { type: string }
        insertions: { type: integer }
        deletions: { type: integer }
        mayHoldSecrets: { type: boolean, description: True for a new file such as .env }
        version: { type: string, description: In a session's changes; for marking it as viewed }
        isViewed: { type: boolean }
    GitDiff:
      type: object
      required: [path, patch, isBinary, isTruncated]
      properties:
        path: { type: string }
        patch: { type: string, description: The hunks of a unified diff }
        isMasked: { type: boolean, description: True if secrets in the patch are masked }
        isBinary: { type: boolean }
        isTruncated: { type: boolean }
        oldMode: { type: string, description: In octal; present if the permissions changed }
        newMode: { type: string }
    CommitRequest:
      type: object
      required: [message]
      properties:
        message: { type: string }
        paths: { type: array, items: { type: string }, description: All changed files if absent }
        revision: { type: string, description: From the status; 409 if the files have changed since }
    GitCommit:
      type: object
      required: [hash]
      properties:
        hash: { type: string }
    SessionChanges:
      type: object
      required: [since, folder, files, total, insertions, deletions, revision, notes]
      properties:
        since: { enum: [turn, seen, start, commit, base] }
        messageId: { type: string, description: With turn; the prompt that began it }
        folder: { type: string, description: The paths are relative to it }
        files: { type: array, items: { $ref: '#/components/schemas/GitFile' }, description: The first 2000 }
        total: { type: integer }
        insertions: { type: integer }
        deletions: { type: integer }
        revision: { type: string }
        branch: { type: string }
        base: { type: string }
        notes: { type: array, items: { type: string }, description: What the comparison cannot show }
        seenMark: { type: string, description: Present if this shows all that the user has not seen }
    TurnChanges:
      type: object
      required: [files, insertions, deletions]
      properties:
        files: { type: integer }
        insertions: { type: integer }
        deletions: { type: integer }
        note: { type: string, description: What the snapshots left out }
    SeenRequest:
      type: object
      required: [seenMark]
      properties:
        seenMark: { type: string }
    ViewedRequest:
      type: object
      required: [path]
      properties:
        path: { type: string }
        version: { type: string, description: Absent to take the mark away }
    ReviewComment:
      type: object
      required: [id, path, line, quote, text]
      properties:
        id: { type: string, format: uuid, description: Of the client's choosing }
        path: { type: string }
        line: { type: integer }
        endLine: { type: integer }
        isRemoved: { type: boolean, description: True if the numbers are those of the old file }
        quote: { type: string }
        text: { type: string }
    RewindRequest:
      type: object
      properties:
        messageId: { type: string, description: Without since it undoes this message's turn and all later ones }
        since: { enum: [turn, seen, start, commit, base], description: Undoes only what this comparison shows; all but turn need a path }
        revision: { type: string }
        path: { type: string, description: Limits it to one file }
        hunk: { type: string, description: 'The old line and count and the new line and count from its first changed line to its last, such as 20,1,20,0' }
        paths: { type: array, items: { type: string }, description: Exactly the files to put back; also if they have changed since }
    RewindUndoRequest:
      type: object
      properties:
        undoId: { type: string, format: uuid, description: The latest rewind if absent }
        paths: { type: array, items: { type: string }, description: As in a RewindRequest }
    PastRewind:
      type: object
      required: [id, files, createdAt]
      properties:
        id: { type: string, format: uuid }
        files: { type: array, items: { type: string } }
        createdAt: { type: string, format: date-time }
    ProjectCheck:
      type: object
      properties:
        command: { type: string, description: Absent or empty for none }
        runsUnasked: { type: boolean, description: Runs it after each turn that changed files }
        fixAttempts: { type: integer, description: How often in a row a failure goes to Claude unasked; 0 to 5 }
        timeLimitSeconds: { type: integer, description: 1 to 7200; 600 if absent }
        suggestion: { type: string, description: In replies only; it never runs }
    WorktreeSetup:
      type: object
      properties:
        command: { type: string, description: Absent or empty for none }
    CommandRun:
      type: object
      required: [status, command, startedAt]
      properties:
        status: { enum: [running, passed, failed, stale, stopped] }
        command: { type: string }
        startedAt: { type: string, format: date-time }
        endedAt: { type: string, format: date-time }
        exitCode: { type: integer }
        reason: { type: string, description: Why it failed if the exit code does not say }
        output: { type: string, description: The last 64 KB; absent in a session }
    CommitSuggestion:
      type: object
      required: [message]
      properties:
        message: { type: string }
    BranchRequest:
      type: object
      required: [name]
      properties:
        name: { type: string }
    BranchDistance:
      type: object
      required: [name, ahead, behind]
      properties:
        name: { type: string }
        ahead: { type: integer }
        behind: { type: integer }
    BranchStatus:
      type: object
      required: [uncommitted]
      properties:
        branch: { type: string, description: Absent on a detached HEAD }
        upstream: { $ref: '#/components/schemas/BranchDistance' }
        base: { $ref: '#/components/schemas/BranchDistance' }
        remote: { type: string }
        uncommitted: { type: integer, description: The number of files }
        operation: { type: string, description: What is under way; such as merge or rebase }
        worktree: { $ref: '#/components/schemas/Worktree' }
    Worktree:
      type: object
      required: [path, ignored, unsharedCommits]
      properties:
        path: { type: string }
        ignored: { type: array, items: { type: string }, description: The first 20 ignored files and folders }
        unsharedCommits: { type: integer, description: Commits that no other branch has }
    PullRequestStatus:
      type: object
      required: [canCreate]
      properties:
        pullRequest: { $ref: '#/components/schemas/PullRequest' }
        canCreate: { type: boolean }
        createURL: { type: string, description: The forge's page for opening one }
        note: { type: string, description: What stands in the way }
    PullRequest:
      type: object
      required: [number, title, url, state, head, checks]
      properties:
        number: { type: integer }
        title: { type: string }
        url: { type: string }
        state: { enum: [open, closed, merged] }
        head: { type: string }
        checks: { type: array, items: { $ref: '#/components/schemas/PullRequestCheck' } }
    PullRequestCheck:
      type: object
      required: [id, name, status]
      properties:
        id: { type: string }
        name: { type: string }
        status: { enum: [running, passed, failed, stopped] }
        url: { type: string }
    NewPullRequest:
      type: object
      properties:
        title: { type: string, description: The only commit's subject or else the session's title if absent }
        body: { type: string, description: The commits' subjects if absent }
        isDraft: { type: boolean }
    PullRequestMerge:
      type: object
      properties:
        method: { enum: [merge, squash, rebase] }
        head: { type: string, description: 409 if this is no longer its latest commit }
    CheckLogRequest:
      type: object
      required: [checkId]
      properties:
        checkId: { type: string }
    SessionTask:
      type: object
      required: [id, kind, description, status, ports, isBackground, startedAt]
      properties:
        id: { type: string }
        kind: { enum: [command, subagent, shell, process], description: 'A shell is the user''s own command, and a process has outlived the command that started it' }
        description: { type: string }
        status: { enum: [running, completed, failed, stopped] }
        exitCode: { type: integer }
        ports: { type: array, items: { type: integer }, description: Those that it listens on }
        isBackground: { type: boolean, description: False while a turn waits for it }
        toolUseId: { type: string, description: The tool call that started it }
        startedAt: { type: string, format: date-time }
        endedAt: { type: string, format: date-time }
        lastLines: { $ref: '#/components/schemas/TaskOutput' }
    TaskOutput:
      type: object
      required: [text, styles, isTruncated]
      properties:
        text: { type: string, description: 'Plain text, as a terminal would show it' }
        styles: { type: array, items: { $ref: '#/components/schemas/OutputStyle' } }
        isTruncated: { type: boolean, description: Whether more came before }
    OutputStyle:
      type: object
      required: [line, start, length]
      properties:
        line: { type: integer, description: From 0 }
        start: { type: integer, description: 'In Unicode scalars, like length' }
        length: { type: integer }
        foreground: { type: string, description: 'A number of xterm''s palette, or #rrggbb' }
        background: { type: string }
        attributes: { type: array, items: { type: string } }
    ShellRequest:
      type: object
      required: [command]
      properties:
        command: { type: string }
        taskId: { type: string, format: uuid, description: 'Becomes the task''s id, so that a repeated request runs once' }
    Preview:
      type: object
      required: [id, port, origin]
      properties:
        id: { type: string, format: uuid }
        port: { type: integer, description: The dev server's }
        origin: { type: string, description: Where the preview is served }
        url: { type: string, description: 'Lets one browser in, within a minute' }
    PreviewRequest:
      type: object
      required: [port]
      properties:
        port: { type: integer }
        path: { type: string, description: The first page with its query }
    ContextBreakdown:
      type: object
      required: [parts, use]
      properties:
        parts: { type: array, items: { $ref: '#/components/schemas/ContextPart' }, description: Including the free space }
        use: { $ref: '#/components/schemas/ContextUse' }
    ContextPart:
      type: object
      required: [name, tokens]
      properties:
        name: { type: string }
        tokens: { type: integer }
    SideQuestion:
      type: object
      required: [question]
      properties:
        question: { type: string }
    SideAnswer:
      type: object
      required: [answer]
      properties:
        answer: { type: string, description: In Markdown }
    FileEdit:
      type: object
      required: [text, revision]
      properties:
        text: { type: string }
        revision: { type: string, description: That of the text that was edited }
    CancelRequest:
      type: object
      properties:
        everything: { type: boolean, description: Also ends background tasks and Claude's own jobs }
    Cancellation:
      type: object
      required: [cancelled]
      properties:
        cancelled: { type: boolean }
        droppedPrompts: { type: array, items: { type: string } }
        droppedAttachments: { type: array, items: { $ref: '#/components/schemas/Attachment' } }
    Permission:
      type: object
      required: [requestId, sessionId, toolName, toolInput]
      properties:
        revision: { type: string, description: Changes when what the call would do to the disk does }
        hasFileChanged: { type: boolean, description: True once the file has changed since it was first shown }
        requestId: { type: string }
        sessionId: { type: string, format: uuid }
        toolName: { type: string }
        toolInput: { description: Any JSON }
        toolUseId: { type: string }
        alwaysAllows: { type: array, items: { type: string } }
        sessionTitle: { type: string }
        projectPath: { type: string }
        reason: { type: string, description: Why Claude Code asks }
        realPath: { type: string, description: The file that is really concerned }
        diff: { type: string, description: The hunks of a unified diff against the file on disk }
        fileExists: { type: boolean }
        agent: { type: string, description: The subagent that asks }
        machineId: { type: string, description: With machines=all }
        machineName: { type: string }
    PermissionAnswer:
      type: object
      required: [decision]
      properties:
        decision: { enum: [allow, allowAlways, deny] }
        revision: { type: string, description: "That of the permission as it was shown; 409 if it has changed" }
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
        limit: { $ref: '#/components/schemas/UsageLimit', description: In a state event }
    Preferences:
      type: object
      properties:
        keepAllTranscripts: { type: boolean }
        asksToKeep: { type: boolean, description: True until the user has chosen }
        transcriptBytes: { type: integer }
    AdoptionRequest:
      type: object
      properties:
        takeOver: { type: boolean }
        trust: { type: boolean, description: Trusts the folder first }
    SearchHitMark:
      type: object
      required: [start, length]
      properties:
        start: { type: integer }
        length: { type: integer }
    EmptyTrashRequest:
      type: object
      properties:
        erasesClaudeFiles: { type: boolean, description: Also delete Claude Code's own transcripts and side files }
    Erasure:
      type: object
      required: [erased, kept]
      properties:
        erased: { type: integer }
        kept: { type: array, items: { type: string }, description: Why each of the others stays in the trash }
    SearchHit:
      type: object
      required: [sessionId, messageId, role, title, snippet, marks, createdAt]
      properties:
        sessionId: { type: string }
        messageId: { type: string }
        subagent: { type: string }
        role: { enum: [user, assistant, system] }
        title: { type: string }
        projectName: { type: string }
        snippet: { type: string }
        marks: { type: array, items: { $ref: '#/components/schemas/SearchHitMark' } }
        createdAt: { type: string, format: date-time }
        kind: { type: string, description: 'prompt, reply or output' }
        matchCount: { type: integer, description: 'With group=session, the matches in its session' }
        machineId: { type: string, description: With machines=all }
        machineName: { type: string }
    Usage:
      type: object
      required: [inputTokens, outputTokens, cacheReadInputTokens, cacheCreationInputTokens]
      properties:
        inputTokens: { type: integer }
        outputTokens: { type: integer }
        cacheReadInputTokens: { type: integer }
        cacheCreationInputTokens: { type: integer }
    UsageReportGroup:
      type: object
      required: [key, usage]
      properties:
        key: { type: string }
        usage: { $ref: '#/components/schemas/Usage' }
        costUSD: { type: number }
        isEstimate: { type: boolean, description: Whether some of the cost is from the price list }
        title: { type: string, description: For a session }
        sessionId: { type: string, description: For a session that can be opened }
    UsageReport:
      type: object
      required: [totals, groups]
      properties:
        totals: { $ref: '#/components/schemas/Usage' }
        costUSD: { type: number }
        groups: { type: array, items: { $ref: '#/components/schemas/UsageReportGroup' } }
        isEstimate: { type: boolean }
        unpricedModels: { type: array, items: { type: string }, description: Models whose cost is missing }
        pricesDate: { type: string, description: The day of the price list }
    PlanLimits:
      type: object
      required: [windows]
      properties:
        windows:
          type: array
          items: { $ref: '#/components/schemas/PlanWindow' }
          description: Empty if Claude Code reports none, as with an API key. A window that has reset since is left out
        updatedAt: { type: string, format: date-time, description: When Claude Code last reported; absent without windows }
    PlanWindow:
      type: object
      required: [id, name, usedPercent]
      properties:
        id: { type: string, description: Such as five_hour or seven_day }
        name: { type: string }
        usedPercent: { type: number, minimum: 0, maximum: 100 }
        resetsAt: { type: string, format: date-time }
    ScheduleRequest:
      description: Give either a sessionId or a path, and either at or cron
      type: object
      required: [prompt]
      properties:
        prompt: { type: string, description: At most 100 KB }
        sessionId: { type: string, format: uuid, description: The session that gets the prompt as a message }
        path: { type: string, description: The folder in which each run starts a new session }
        at: { type: string, format: date-time, description: The time of the only run; must be in the future }
        cron: { type: string, description: Five fields; away.md has the rules }
        timeZone: { type: string, description: Such as Europe/Paris; the server's if absent }
        worktree: { type: boolean, description: With a path; gives each run a git worktree of its own }
        options: { $ref: '#/components/schemas/SessionOptions', description: With a path; those of each new session }
        isPaused: { type: boolean }
        id: { type: string, format: uuid, description: For a new schedule; a repeated one makes no second schedule }
        trust: { type: boolean, description: Trusts the folder first }
    Schedule:
      type: object
      required: [id, source, prompt]
      properties:
        id: { type: string, format: uuid }
        source: { enum: [ils, claude] }
        prompt: { type: string }
        sessionId: { type: string, format: uuid }
        sessionTitle: { type: string }
        path: { type: string }
        at: { type: string, format: date-time }
        cron: { type: string }
        timeZone: { type: string }
        worktree: { type: boolean }
        options: { $ref: '#/components/schemas/SessionOptions' }
        nextRunAt: { type: string, format: date-time, description: Absent while paused or unknown; in the past while a run has to wait }
        lastRun: { $ref: '#/components/schemas/ScheduleRun' }
        isPaused: { type: boolean }
        problem: { type: string, description: Why ILS has paused it or why a run has to wait }
        isAfterLimit: { type: boolean, description: True if it continues a session after a usage limit }
    ScheduleRun:
      type: object
      required: [at, sessionId]
      properties:
        at: { type: string, format: date-time }
        sessionId: { type: string, format: uuid }
        status: { $ref: '#/components/schemas/Status', description: That of the session now; absent if it no longer exists }
    Skill:
      type: object
      required: [id, name, isActive, path, source]
      properties:
        id: { type: string }
        name: { type: string }
        title: { type: string }
        description: { type: string }
        version: { type: string }
        author: { type: string }
        repository: { type: string }
        stars: { type: integer }
        lastUpdated: { type: string, format: date-time }
        isActive: { type: boolean }
        path: { type: string }
        source: { type: string, examples: [local, project, plugin, github] }
        note: { type: string }
        rawContent: { type: string }
        content: { type: string }
        revision: { type: string }
    NewSkill:
      type: object
      required: [name, content]
      properties:
        name: { type: string }
        description: { type: string }
        content: { type: string }
        scope: { type: string, examples: [user, project, local] }
        projectId: { type: string }
    SkillUpdate:
      type: object
      required: [content]
      properties:
        content: { type: string }
        revision: { type: string }
        isWholeFile: { type: boolean, description: Otherwise a content without front matter keeps that of the file }
    MCPPlace:
      type: object
      description: What is absent here is taken from the query
      properties:
        scope: { type: string, examples: [user, project, local] }
        projectId: { type: string }
    Enablement:
      type: object
      required: [enabled]
      properties:
        enabled: { type: boolean }
    SkillListing:
      type: object
      required: [repository, name, skillPath, isInstalled]
      properties:
        repository: { type: string }
        name: { type: string }
        description: { type: string }
        stars: { type: integer }
        lastUpdated: { type: string, format: date-time }
        skillPath: { type: string }
        isInstalled: { type: boolean }
    SkillInstallation:
      type: object
      required: [repository]
      properties:
        repository: { type: string }
        skillPath: { type: string }
        scope: { type: string, examples: [user, project, local] }
        projectId: { type: string }
        overwrite: { type: boolean }
        commit: { type: string }
    SkillPreview:
      type: object
      required: [skill, skillPath, commit, files, skillPaths, replacesExisting]
      properties:
        skill: { $ref: '#/components/schemas/Skill' }
        skillPath: { type: string }
        commit: { type: string }
        files: { type: array, items: { type: string } }
        skillPaths: { type: array, items: { type: string } }
        replacesExisting: { type: boolean }
    GitHubAccess:
      type: object
      required: [hasToken, isFromEnvironment]
      properties:
        hasToken: { type: boolean }
        isFromEnvironment: { type: boolean }
    GitHubToken:
      type: object
      required: [token]
      properties:
        token: { type: string }
    HookEvent:
      type: object
      required: [name, summary, supportsMatcher]
      properties:
        name: { type: string }
        summary: { type: string }
        supportsMatcher: { type: boolean }
    HookDefinition:
      type: object
      required: [event, type, action]
      properties:
        event: { type: string }
        matcher: { type: string }
        type: { type: string, description: 'command, prompt, agent or http' }
        action: { type: string, description: 'The command, the prompt or the URL' }
        timeout: { type: number, description: In seconds }
    Hook:
      type: object
      required: [id, scope, definition]
      properties:
        id: { type: string }
        scope: { type: string }
        projectId: { type: string }
        definition: { $ref: '#/components/schemas/HookDefinition' }
        note: { type: string, description: Why Claude Code ignores it }
    HookList:
      type: object
      required: [events, hooks]
      properties:
        events: { type: array, items: { $ref: '#/components/schemas/HookEvent' } }
        hooks: { type: array, items: { $ref: '#/components/schemas/Hook' } }
        note: { type: string, description: Why no hook runs }
    SetupDocument:
      type: object
      required: [id, kind, name, path]
      properties:
        id: { type: string }
        kind: { enum: [subagent, memory] }
        name: { type: string }
        description: { type: string }
        path: { type: string }
        note: { type: string }
    MCPLogin:
      type: object
      required: [url, returnsToILS]
      properties:
        url: { type: string }
        returnsToILS: { type: boolean }
    MCPLoginRequest:
      type: object
      properties:
        origin: { type: string, description: Where the user's browser reaches ILS }
    MCPLoginAnswer:
      type: object
      required: [callbackUrl]
      properties:
        callbackUrl: { type: string }
    FileFindings: { $ref: '#/components/schemas/Findings', properties: { items: { items: { $ref: '#/components/schemas/FileEntry' } } } }
    MCPServer:
      type: object
      required: [id, name, scope, type, isEnabled, disabledIn, status]
      properties:
        id: { type: string }
        name: { type: string }
        scope: { type: string, examples: [user, project, local] }
        projectId: { type: string }
        type: { type: string, examples: [stdio, http, sse] }
        command: { type: string }
        args: { type: array, items: { type: string } }
        env: { type: object, additionalProperties: { type: string } }
        url: { type: string }
        headers: { type: object, additionalProperties: { type: string } }
        isEnabled: { type: boolean }
        disabledIn: { type: array, items: { type: string } }
        status: { type: string, examples: [healthy, unhealthy, unknown] }
        error: { type: string }
        checkedAt: { type: string, format: date-time }
        note: { type: string }
        awaitsApproval: { type: boolean }
        needsLogin: { type: boolean }
    MCPDefinition:
      type: object
      properties:
        name: { type: string }
        scope: { type: string, examples: [user, project, local] }
        projectId: { type: string }
        type: { type: string, examples: [stdio, http, sse] }
        command: { type: string }
        args: { type: array, items: { type: string } }
        env: { type: object, additionalProperties: { type: string } }
        url: { type: string }
        headers: { type: object, additionalProperties: { type: string } }
        extra: { type: object, additionalProperties: { description: Any JSON } }
    MCPListingOption:
      type: object
      required: [label, definition, hints]
      properties:
        label: { type: string }
        definition: { $ref: '#/components/schemas/MCPDefinition' }
        hints: { type: array, items: { type: string } }
    MCPListing:
      type: object
      required: [name, options]
      properties:
        name: { type: string }
        description: { type: string }
        version: { type: string }
        options: { type: array, items: { $ref: '#/components/schemas/MCPListingOption' } }
    Plugin:
      type: object
      required: [id, name, marketplace, source, isInstalled, isEnabled]
      properties:
        id: { type: string }
        name: { type: string }
        marketplace: { type: string }
        description: { type: string }
        version: { type: string }
        availableVersion: { type: string }
        category: { type: string }
        stars: { type: integer }
        source: { type: string, examples: [official, community] }
        isInstalled: { type: boolean }
        isEnabled: { type: boolean }
        scope: { type: string, examples: [user, project, local] }
    PluginRequest:
      type: object
      required: [pluginName, marketplace]
      properties:
        pluginName: { type: string }
        marketplace: { type: string }
        scope: { type: string, examples: [user, project, local] }
        projectId: { type: string }
    Marketplace:
      type: object
      required: [name, source, repo, isOfficial, categories, plugins]
      properties:
        name: { type: string }
        source: { type: string }
        repo: { type: string }
        description: { type: string }
        isOfficial: { type: boolean }
        lastUpdated: { type: string, format: date-time }
        categories: { type: array, items: { type: string } }
        plugins: { type: array, items: { $ref: '#/components/schemas/Plugin' } }
        error: { type: string }
    NewMarketplace:
      type: object
      required: [repo]
      properties:
        source: { type: string }
        repo: { type: string }
    TextProblem:
      type: object
      required: [message, line, column]
      properties:
        message: { type: string }
        line: { type: integer }
        column: { type: integer }
    ConfigText:
      type: object
      required: [scope, path, text, revision, isValid]
      properties:
        scope: { type: string, examples: [user, project, local] }
        path: { type: string }
        text: { type: string }
        content: { description: Any JSON }
        revision: { type: string }
        isValid: { type: boolean }
        errors: { type: array, items: { type: string } }
        problems: { type: array, items: { $ref: '#/components/schemas/TextProblem' } }
        note: { type: string }
    ConfigUpdate:
      type: object
      properties:
        scope: { type: string, examples: [user, project, local] }
        projectId: { type: string }
        text: { type: string }
        content: { description: Any JSON }
        revision: { type: string }
    ConfigValidation:
      type: object
      required: [isValid, errors, problems]
      properties:
        isValid: { type: boolean }
        errors: { type: array, items: { type: string } }
        problems: { type: array, items: { $ref: '#/components/schemas/TextProblem' } }
        note: { type: string }
    EffectiveValue:
      type: object
      required: [key, value, scope, overrides]
      properties:
        key: { type: string }
        value: { description: Any JSON }
        scope: { type: string, examples: [user, project, local] }
        overrides: { type: array, items: { type: string, examples: [user, project, local] } }
        note: { type: string }
    PermissionRule:
      type: object
      required: [id, rule, behavior, scope]
      properties:
        id: { type: string }
        rule: { type: string }
        behavior: { type: string, examples: [allow, ask, deny] }
        scope: { type: string, examples: [user, project, local] }
        note: { type: string }
    EffectiveSettings:
      type: object
      required: [values, rules, notes]
      properties:
        values: { type: array, items: { $ref: '#/components/schemas/EffectiveValue' } }
        rules: { type: array, items: { $ref: '#/components/schemas/PermissionRule' } }
        notes: { type: array, items: { type: string } }
        ignoredValues: { type: array, items: { $ref: '#/components/schemas/EffectiveValue' } }
        ignoredRules: { type: array, items: { $ref: '#/components/schemas/PermissionRule' } }
    ConfigChange:
      type: object
      required: [id, area, summary, path, createdAt, isOutside, canUndo]
      properties:
        id: { type: string }
        area: { type: string, examples: [skills, mcp, plugins, settings] }
        summary: { type: string }
        path: { type: string }
        createdAt: { type: string, format: date-time }
        isOutside: { type: boolean }
        canUndo: { type: boolean }
        undoneAt: { type: string, format: date-time }
        diff: { type: string }
        overwrites: { type: string, description: "What an undo would do to later edits, in the form of diff" }
        revision: { type: string, description: Present with overwrites }
    UndoRequest:
      type: object
      properties:
        revision: { type: string, description: "The change's revision, to go ahead where later edits are in the way" }
    StatsProjects:
      type: object
      required: [total]
      properties:
        total: { type: integer }
    StatsActive:
      type: object
      required: [total, active]
      properties:
        total: { type: integer }
        active: { type: integer }
    StatsServers:
      type: object
      required: [total, healthy]
      properties:
        total: { type: integer }
        healthy: { type: integer }
        unchecked: { type: integer, description: Enabled and not checked yet }
    StatsPlugins:
      type: object
      required: [total, enabled]
      properties:
        total: { type: integer }
        enabled: { type: integer }
    Stats:
      type: object
      required: [projects, sessions, skills, mcpServers, plugins]
      properties:
        projects: { $ref: '#/components/schemas/StatsProjects' }
        sessions: { $ref: '#/components/schemas/StatsActive' }
        skills: { $ref: '#/components/schemas/StatsActive' }
        mcpServers: { $ref: '#/components/schemas/StatsServers' }
        plugins: { $ref: '#/components/schemas/StatsPlugins' }
    SetupJob:
      type: object
      required: [id, subject, title, step, startedAt]
      properties:
        id: { type: string }
        subject: { type: string }
        title: { type: string }
        step: { type: string }
        startedAt: { type: string, format: date-time }
    IndexStatus:
      type: object
      required: [complete, filesDone, filesTotal]
      properties:
        complete: { type: boolean }
        filesDone: { type: integer }
        filesTotal: { type: integer }
        isOutputPending: { type: boolean, description: True while search lacks some tool output }
    Findings:
      $ref: '#/components/schemas/Page'
      properties:
        nextCursor: { type: string }
        notice: { type: string }
    APNsKey:
      type: object
      required: [key, keyId, teamId]
      properties:
        key: { type: string, description: The text of the .p8 file }
        keyId: { type: string }
        teamId: { type: string }
    APNsRegistration:
      type: object
      required: [token, environment, topic, key, keyName]
      properties:
        token: { type: string, description: In hexadecimal }
        environment: { enum: [sandbox, production] }
        topic: { type: string, description: The bundle id }
        key: { type: string, description: 32 bytes for AES-GCM in base64 }
        keyName: { type: string, description: Comes back with each push }
        activityToken: { type: string, description: Of a Live Activity }
    APNsStatus:
      type: object
      required: [keyId, teamId, devices]
      properties:
        keyId: { type: string }
        teamId: { type: string }
        devices: { type: array, items: { type: string } }
        problem: { type: string, description: Why Apple last refused the key }
    WorkSummary:
      type: object
      required: [working, waiting, unread]
      properties:
        working: { type: integer }
        waiting: { type: integer }
        unread: { type: integer }
        since: { type: integer, description: When the work began in seconds since 1970 }
    Machine:
      type: object
      required: [id, name, status, address]
      properties:
        id: { type: string }
        name: { type: string }
        status: { type: string, description: 'connecting, online, asleep or failed' }
        address: { type: string }
        lastSeenAt: { type: string }
        problem: { type: string }
    LinkRequest:
      type: object
      required: [link]
      properties:
        link: { type: string }
    LinkOffer:
      type: object
      required: [machineId, versions]
      properties:
        machineId: { type: string }
        versions: { type: array, items: { type: integer } }
    AlertSettings:
      type: object
      required: [pushDevices, choices]
      properties:
        pushDevices: { type: array, items: { type: string }, description: The names of the devices that get Web Push }
        webhook: { $ref: '#/components/schemas/Webhook' }
        choices: { $ref: '#/components/schemas/AlertChoices' }
        isConfirmed: { type: boolean, description: Whether a test alert has arrived on any of these channels }
        apns: { $ref: '#/components/schemas/APNsStatus' }
    AlertConfirmation:
      type: object
      required: [channel]
      properties:
        channel: { type: string, enum: [push, webhook, apns], description: push is the asking device's own subscription }
    AlertChoices:
      type: object
      properties:
        finishedTurns: { type: boolean }
        terminalTurns: { type: boolean }
    Webhook:
      type: object
      required: [address, format]
      properties:
        address: { type: string, description: Masked in replies }
        format: { type: string, enum: [ntfy, json] }
        includesDetails: { type: boolean }
        opens: { type: string, enum: [browser, app], description: What a tap on an ntfy alert opens; for a new address the browser by default }
    AlertOutcome:
      type: object
      required: [channel, accepted]
      properties:
        channel: { type: string }
        accepted: { type: boolean }
        problem: { type: string }
    PushKey:
      type: object
      required: [publicKey]
      properties:
        publicKey: { type: string }
    PushSubscription:
      type: object
      required: [endpoint, keys]
      properties:
        endpoint: { type: string }
        keys:
          type: object
          required: [p256dh, auth]
          properties:
            p256dh: { type: string }
            auth: { type: string }
    Presence:
      type: object
      required: [viewerId]
      properties:
        viewerId: { type: string, minLength: 1, maxLength: 64 }
        sessionId: { type: string, description: Absent when the viewer leaves }
    HookStatus:
      type: object
      required: [isInstalled]
      properties:
        isInstalled: { type: boolean }
        problem: { type: string }
    ReachableAddress:
      type: object
      required: [url, kind, challenge, answer]
      properties:
        url: { type: string }
        kind: { type: string, description: 'lan, tailscale, configured, namedTunnel, quickTunnel or requested' }
        pin: { type: string, description: "If the address has ILS's own certificate: the SHA-256 of its SubjectPublicKeyInfo, in base64url" }
        challenge: { type: string }
        answer: { type: string, description: What /server/proof must answer there before the token is sent }
    IdentityChallenge:
      type: object
      required: [url, kind, challenge]
      properties:
        url: { type: string }
        kind: { type: string }
        challenge: { type: string }
    IdentityProof:
      type: object
      required: [answer]
      properties:
        answer: { type: string }
    InvitationRequest:
      type: object
      required: [url]
      properties:
        url: { type: string }
        pairs: { type: boolean, description: Whether the link gets a fresh pairing code }
    Invitation:
      type: object
      required: [link, qrCode]
      properties:
        link: { type: string }
        qrCode: { type: array, items: { type: string }, description: Rows without the margin; 1 is dark }
        expiresAt: { type: string, format: date-time }
    TunnelRequest:
      type: object
      properties:
        token: { type: string, description: That of a named tunnel; if absent the saved one or else a quick tunnel }
    TunnelStatus:
      type: object
      required: [running, isOn, hasToken, isInstalled]
      properties:
        running: { type: boolean, description: Whether it is connected }
        isOn: { type: boolean, description: Whether it is meant to be }
        url: { type: string }
        uptime: { type: number, description: Seconds }
        hasToken: { type: boolean }
        isInstalled: { type: boolean }
        problem: { type: string }
    TailscaleStatus:
      type: object
      required: [isListening, isOn]
      properties:
        url: { type: string }
        isListening: { type: boolean }
        isOn: { type: boolean }
        problem: { type: string }
    RemoteAccess:
      type: object
      required: [addresses, tailscale, tunnel]
      properties:
        addresses: { type: array, items: { $ref: '#/components/schemas/ReachableAddress' } }
        tailscale: { $ref: '#/components/schemas/TailscaleStatus' }
        tailscaleServe:
          type: object
          required: [isInstalled, isOn]
          properties:
            isInstalled: { type: boolean }
            isOn: { type: boolean }
            url: { type: string, description: Present while Tailscale serves it }
            problem: { type: string, description: 'Why it does not work, or would not' }
        lan:
          type: object
          required: [isOn, canSwitch, isAvailable, isEncrypted]
          properties:
            isOn: { type: boolean }
            canSwitch: { type: boolean, description: False if the server's options fix where it listens }
            isAvailable: { type: boolean, description: Whether the machine is on a network }
            isEncrypted: { type: boolean }
            fingerprint: { type: string, description: The SHA-256 of ILS's own root certificate }
            pin: { type: string }
            guideURL: { type: string, description: The page that installs the root }
            problem: { type: string }
        tunnel: { $ref: '#/components/schemas/TunnelStatus' }
        publicURL: { type: string }
    RemoteAccessChange:
      type: object
      properties:
        tailscale: { type: boolean, description: Plain HTTP on the Tailscale address }
        tailscaleServe: { type: boolean, description: HTTPS at the Tailscale name }
        lan: { type: boolean }
        tunnel: { type: boolean }
        publicURL: { type: string, description: An empty one removes it }
    KeepAwake:
      type: object
      required: [isOn, isHolding]
      properties:
        isOn: { type: boolean }
        isHolding: { type: boolean }
        problem: { type: string }
    KeepAwakeChange:
      type: object
      required: [isOn]
      properties:
        isOn: { type: boolean }
    Readiness:
      type: object
      required: [remote, alertsOn, hook, keepAwake]
      properties:
        remote: { $ref: '#/components/schemas/RemoteAccess' }
        alertsOn: { type: boolean }
        alertsConfirmed: { type: boolean }
        permissions: { type: array, items: { $ref: '#/components/schemas/Diagnosis' }, description: On a Mac only }
        hook: { $ref: '#/components/schemas/HookStatus' }
        keepAwake: { $ref: '#/components/schemas/KeepAwake' }
    Space:
      type: object
      required: [used, total]
      properties:
        used: { type: integer, description: Bytes }
        total: { type: integer, description: Bytes }
    Traffic:
      type: object
      required: [received, sent]
      properties:
        received: { type: integer, description: Bytes a second }
        sent: { type: integer, description: Bytes a second }
    SystemMetrics:
      type: object
      required: [sampledAt, cpu, cores, memory, disk, network, loadAverage]
      properties:
        sampledAt: { type: string, format: date-time }
        cpu: { type: number, description: From 0 to 100 }
        cores: { type: integer }
        memory: { $ref: '#/components/schemas/Space' }
        disk: { $ref: '#/components/schemas/Space' }
        network: { $ref: '#/components/schemas/Traffic' }
        loadAverage: { type: array, items: { type: number }, description: 'Over 1, 5 and 15 minutes' }
    HostProcess:
      type: object
      required: [pid, name, cpu, memory, isClaude]
      properties:
        pid: { type: integer }
        name: { type: string }
        cpu: { type: number, description: 100 is one core }
        memory: { type: integer, description: Resident bytes }
        isClaude: { type: boolean }
        sessionId: { type: string }
        sessionTitle: { type: string }
    FileEntry:
      type: object
      required: [name, path, isDirectory]
      properties:
        name: { type: string }
        path: { type: string }
        isDirectory: { type: boolean }
        size: { type: integer }
        modifiedAt: { type: string, format: date-time }
        refusal: { type: string, description: Why it cannot be opened }
    FileListing:
      type: object
      required: [path, items, total, hasMore]
      properties:
        path: { type: string }
        parent: { type: string }
        items: { type: array, items: { $ref: '#/components/schemas/FileEntry' } }
        total: { type: integer }
        hasMore: { type: boolean }
    FilePreview:
      type: object
      required: [file, isCut, isMasked]
      properties:
        file: { $ref: '#/components/schemas/FileEntry' }
        text: { type: string }
        isCut: { type: boolean }
        isMasked: { type: boolean }
        pictureType: { type: string }
        isEditable: { type: boolean, description: 'UTF-8 text of at most 256 KB, of a kind that holds no secrets' }
    Diagnosis:
      type: object
      required: [id, title, status, detail]
      properties:
        id: { type: string }
        title: { type: string }
        status: { enum: [ok, warning, problem] }
        detail: { type: string }
        advice: { type: string }
    Terminal:
      type: object
      required: [id, title, createdAt, attachCommand]
      properties:
        id: { type: string, format: uuid }
        title: { type: string }
        createdAt: { type: string, format: date-time }
        attachCommand: { type: string }
        path: { type: string }
        sessionId: { type: string, format: uuid }
        sshSessionId: { type: string, format: uuid }
        ending: { $ref: '#/components/schemas/TerminalEnding' }
    TerminalEnding:
      type: object
      required: [reason]
      properties:
        reason: { type: string }
        exitStatus: { type: integer }
    NewTerminal:
      type: object
      properties:
        path: { type: string }
        sessionId: { type: string, format: uuid }
        sshSessionId: { type: string, format: uuid }
        cols: { type: integer, minimum: 10, maximum: 500 }
        rows: { type: integer, minimum: 2, maximum: 200 }
        logsIn: { type: boolean, description: Runs claude auth login }
    Keystrokes:
      type: object
      required: [text]
      properties:
        text: { type: string }
    KeystrokeReceipt:
      type: object
      required: [bytes]
      properties:
        bytes: { type: integer }
    TerminalScreen:
      type: object
      required: [cols, rows, lines, styles, cursor, scrollback, isFullScreen, wantsMouse]
      properties:
        cols: { type: integer }
        rows: { type: integer }
        lines: { type: array, items: { type: string } }
        styles: { type: array, items: { type: array, items: { $ref: '#/components/schemas/TerminalStyle' } } }
        cursor: { $ref: '#/components/schemas/TerminalCursor' }
        scrollback: { type: integer }
        isFullScreen: { type: boolean }
        wantsMouse: { type: boolean }
        ending: { $ref: '#/components/schemas/TerminalEnding' }
    TerminalCursor:
      type: object
      required: [col, row, visible]
      properties:
        col: { type: integer }
        row: { type: integer }
        visible: { type: boolean }
    TerminalStyle:
      type: object
      required: [start, length]
      properties:
        start: { type: integer, description: In Unicode scalars }
        length: { type: integer }
        foreground: { type: string, description: 'A number of the 256-colour palette, or #rrggbb' }
        background: { type: string }
        attributes: { type: array, items: { enum: [bold, dim, italic, underline, blink, inverse, hidden, strike, overline] } }
        width: { type: integer, description: The columns of each character; absent for ASCII }
        joined: { type: boolean, description: The whole stretch is one character }
    TerminalEvent:
      type: object
      required: [type]
      properties:
        type: { enum: [screen, pong, error, closed] }
        screen: { $ref: '#/components/schemas/TerminalScreen' }
        changed: { type: array, items: { type: integer }, description: The rows that the lines and styles belong to }
        code: { type: string }
        reason: { type: string }
    TerminalCommand:
      type: object
      required: [type]
      properties:
        type: { enum: [input, key, paste, mouse, resize, reset, ack, ping] }
        text: { type: string }
        key: { type: string }
        ctrl: { type: boolean }
        alt: { type: boolean }
        shift: { type: boolean }
        action: { enum: [click, wheelUp, wheelDown] }
        col: { type: integer }
        row: { type: integer }
        cols: { type: integer, minimum: 10, maximum: 500 }
        rows: { type: integer, minimum: 2, maximum: 200 }
    SSHConnectRequest:
      type: object
      required: [host, username, authMethod, credential]
      properties:
        host: { type: string }
        username: { type: string }
        authMethod: { enum: [password, sshKey] }
        credential: { type: string }
        port: { type: integer, minimum: 1, maximum: 65535 }
        passphrase: { type: string }
        hostKey: { type: string }
    RemoteLogin:
      type: object
      required: [sessionId, host, port, username, serverInfo]
      properties:
        sessionId: { type: string, format: uuid }
        host: { type: string }
        port: { type: integer }
        username: { type: string }
        serverInfo: { $ref: '#/components/schemas/RemoteServerInfo' }
    RemoteServerInfo:
      type: object
      required: [claudeInstalled, configPaths]
      properties:
        claudeInstalled: { type: boolean }
        configPaths: { type: object, additionalProperties: { type: string } }
        claudeVersion: { type: string }
    KnownHost:
      type: object
      required: [id, host, port, hostKey, username, authMethod, lastConnected]
      properties:
        id: { type: string, format: uuid }
        host: { type: string }
        port: { type: integer }
        hostKey: { type: string }
        username: { type: string }
        authMethod: { enum: [password, sshKey] }
        lastConnected: { type: string, format: date-time }
    DisconnectRequest:
      type: object
      properties:
        sessionId: { type: string, format: uuid }
    Disconnection:
      type: object
      required: [disconnected]
      properties:
        disconnected: { type: integer }
