import ILSServices

/// Which live part of the set-up a page shows.
struct SetupView: Codable, Sendable {
    func regions(from services: Services) async throws -> [Region] { [] }
}
