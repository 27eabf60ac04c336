import ILSShared

extension ILSClient {
    /// Lists the other servers that this one has linked.
    public func machines() async throws -> [Machine] { try await call(Routes.machines).items }

    /// Links another server by its pairing link. Fails with `CONFLICT` if it is linked already.
    @discardableResult
    public func linkMachine(_ pairingLink: String) async throws -> Machine {
        try await call(Routes.linkMachine, body: LinkRequest(link: pairingLink))
    }

    /// Removes a link, and revokes its token on the other server if that answers.
    public func unlinkMachine(_ id: String) async throws { _ = try await call(Routes.unlinkMachine, id: id) }
}
