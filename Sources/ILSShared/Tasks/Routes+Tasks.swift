/// What runs beside a session's conversation, and the previews of what it serves.
extension Routes {
    package static let tasks = Plain<Page<SessionTask>>("GET", "/sessions/:id/tasks")
    package static let taskOutput = Plain<TaskOutput>("GET", "/sessions/:id/tasks/:name/output")
    package static let taskLog = Plain<RawBody>("GET", "/sessions/:id/tasks/:name/log")
    package static let stopTask = Plain<SessionTask>("POST", "/sessions/:id/tasks/:name/stop")
    package static let runShell = Endpoint<ShellRequest, SessionTask>("POST", "/sessions/:id/shell")

    package static let previews = Plain<Page<Preview>>("GET", "/previews")
    package static let openPreview = Endpoint<PreviewRequest, Preview>("POST", "/previews")
    package static let closePreview = Plain<Deletion>("DELETE", "/previews/:id")
}
