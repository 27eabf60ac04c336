import ILSShared

extension ILSClient {
    /// Lists the user's subagents or memory files and, with a `projectId`, that project's too.
    public func documents(_ kind: SetupDocument.Kind, projectId: String? = nil, page: Int = 1, limit: Int = 500)
        async throws -> Page<SetupDocument>
    {
        try await call(
            Routes.documents, query: ["kind": kind.rawValue, "projectId": projectId, "page": page, "limit": limit])
    }

    /// Writes a subagent for the user or, with a `projectId`, for that project.
    @discardableResult
    public func createSubagent(name: String, description: String, prompt: String, projectId: String? = nil)
        async throws -> SetupDocument
    {
        let subagent = NewSkill(
            name: name, description: description, content: prompt, scope: projectId == nil ? .user : .project,
            projectId: projectId)
        return try await call(Routes.createSubagent, body: subagent)
    }

    /// Reads one of `documents`. `projectId` is the one that it was listed for.
    public func document(_ id: String, projectId: String? = nil) async throws -> ConfigText {
        try await call(Routes.document, id: id, query: ["projectId": projectId])
    }

    /// Fails with `CONFLICT` if the file has changed since `revision` was read.
    @discardableResult
    public func saveDocument(_ id: String, text: String, revision: String, projectId: String? = nil) async throws
        -> ConfigText
    {
        try await call(
            Routes.saveDocument, id: id, query: ["projectId": projectId], body: FileEdit(text: text, revision: revision)
        )
    }

    /// Deletes the file. `undoConfigChange` restores it.
    public func deleteDocument(_ id: String, projectId: String? = nil) async throws {
        _ = try await call(Routes.deleteDocument, id: id, query: ["projectId": projectId])
    }
}
