import Foundation
import ILSCore
import ILSShared

/// GitHub's addresses, its API, and the token for it.
package struct GitHub: Sendable {
    struct TokenRefused: Error {}

    struct Repository: Sendable {
        let description: String?
        let stars: Int?
        let pushedAt: Date?

        init(_ json: JSONNode) {
            description = json["description"]?.string
            stars = json["stargazers_count"]?.integer
            pushedAt = json["pushed_at"]?.string.flatMap(WireFormat.date)
        }
    }

    static let publicSite = "https://github.com"
    private static let parallelRequests = 5

    let server: ServiceSettings
    let database: StateDatabase
    let changes: ChangeSignal
    let cache: HTTPCache

    var site: String { server.address("ILS_GITHUB_URL", otherwise: Self.publicSite) }

    package func access() async throws -> GitHubAccess {
        let isSaved = try await savedToken() != nil
        let isSet = environmentToken != nil
        return GitHubAccess(hasToken: isSaved || isSet, isFromEnvironment: isSet && !isSaved)
    }

    /// Nil forgets the saved token.
    package func saveToken(_ token: String?) async throws -> GitHubAccess {
        if let token {
            guard let token = Self.checked(token) else {
                throw APIError(.validation, "The token must be one word of letters, digits and punctuation.")
            }
            try await database.execute("INSERT OR REPLACE INTO service_tokens VALUES ('github', ?)", [token])
        } else {
            try await database.execute("DELETE FROM service_tokens WHERE service = 'github'")
        }
        changes.post()
        return try await access()
    }

    package func token() async throws -> String? { try await savedToken() ?? environmentToken }

    func cloneAddress(of repository: String) -> String { "\(site)/\(repository).git" }

    /// `owner/name`, from that or from a repository's address on GitHub.
    func repositoryName(in text: String) -> String? {
        let path = text.trimmingCharacters(in: .whitespacesAndNewlines).trimmingPrefix(site + "/")
        let match = path.wholeMatch(of: /([A-Za-z0-9][A-Za-z0-9_-]*)\/([A-Za-z0-9._-]+?)(?:\.git)?\/?/)
        return match.flatMap { $0.2 == "." || $0.2 == ".." ? nil : "\($0.1)/\($0.2)" }
    }

    func get(_ path: String, _ query: [String: String] = [:], token: String?) async throws -> JSONNode {
        let api = server.address("ILS_GITHUB_API", otherwise: "https://api.github.com")
        var request = HTTPGet(service: "GitHub", address: api + path, query: query)
        request.headers = ["Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28"]
        request.headers["Authorization"] = token.map { "Bearer \($0)" }
        let isSearch = path.hasPrefix("/search/")
        return try await cache.json(request, freshFor: isSearch ? 3600 : 86400, quota: isSearch ? path : "github") {
            if $0.status == 401, token != nil { throw TokenRefused() }
        }
    }

    /// Omits repositories that GitHub returns nothing for, since missing star counts should not fail a request.
    func repositories(_ names: Set<String>) async -> [String: Repository] {
        let token = try? await token()
        return await withTaskGroup(of: (String, Repository)?.self) { group in
            var found: [(String, Repository)?] = []
            for (index, name) in names.compactMap(repositoryName).enumerated() {
                if index >= Self.parallelRequests, let result = await group.next() { found.append(result) }
                group.addTask { try? (name, Repository(await get("/repos/\(name)", token: token))) }
            }
            for await result in group { found.append(result) }
            return Dictionary(found.compactMap(\.self)) { $1 }
        }
    }

    private var environmentToken: String? { server.environment["GITHUB_TOKEN"].flatMap(Self.checked) }

    private func savedToken() async throws -> String? {
        try await database.query("SELECT token FROM service_tokens WHERE service = 'github'") { $0.string(0) }
            .first
    }

    /// It becomes part of a header, so it must not hold a line break.
    private static func checked(_ token: String) -> String? {
        let token = token.trimmingCharacters(in: .whitespacesAndNewlines)
        let isPrintable = token.utf8.allSatisfy { $0 > 0x20 && $0 < 0x7F }
        return isPrintable && (1...1000).contains(token.count) ? token : nil
    }
}
