import ClaudeCode
import Foundation
import HostSystem
import ILSShared

/// Finds skills on GitHub.
package struct SkillSearch: Sendable {
    /// GitHub gives no more results than this.
    private static let resultLimit = 1000

    let gitHub: GitHub
    let skills: SkillService

    package func search(_ text: String, page: Int = 1, limit: Int = 20) async throws -> Findings<SkillListing> {
        let terms = try Self.terms(of: text)
        guard (page - 1) * limit < Self.resultLimit else { return Findings(items: [], total: 0, hasMore: false) }
        let paging = ["page": "\(page)", "per_page": "\(limit)"]
        var findings = try await findWhatIsPossible(terms, paging)
        findings.total = min(findings.total, Self.resultLimit)
        findings.hasMore = page * limit < findings.total
        let origins = await skills.index.entries(in: skills.claudeHome.skillsFolder).compactMap(\.origin)
        for (index, item) in findings.items.enumerated() {
            findings.items[index].isInstalled = origins.contains {
                $0.repository == item.repository
                    && $0.skillPath == (item.skillPath.isEmpty ? SkillFile.name : item.skillPath)
            }
        }
        return findings
    }

    /// Each word is quoted, so that none is taken for an operator or a qualifier.
    private static func terms(of text: String) throws -> String {
        let words = text.split { $0.isWhitespace || $0 == "\"" || $0 == "\\" }
        guard !words.isEmpty, text.count <= 200 else {
            throw APIError(.validation, "The search text q must have 1 to 200 characters.")
        }
        return words.map { "\"\($0.lowercased())\"" }.joined(separator: " ")
    }

    /// GitHub's code search needs a token, but its repository search does not.
    private func findWhatIsPossible(_ terms: String, _ paging: [String: String]) async throws -> Findings<SkillListing>
    {
        var reason = "Without a GitHub token"
        if let token = try await gitHub.token() {
            do {
                return try await findFiles(terms, paging, token: token)
            } catch is GitHub.TokenRefused {
                reason = "GitHub refused the token. Without it"
            }
        }
        let query = paging.merging(["q": "\(terms) \"SKILL.md\" in:name,description,readme"]) { $1 }
        let reply = try await gitHub.get("/search/repositories", query, token: nil)
        var findings = Self.findings(in: reply) { item in
            guard let repository = item["full_name"]?.string else { return nil }
            var listing = SkillListing(repository: repository, name: Folder(path: repository).name, skillPath: "")
            listing.describe(with: GitHub.Repository(item))
            return listing
        }
        findings.notice = "\(reason), only repositories are searched, not single skills. Set a token in Settings."
        return findings
    }

    private func findFiles(
        _ terms: String, _ paging: [String: String], token: String
    ) async throws -> Findings<SkillListing> {
        let query = paging.merging(["q": "\(terms) filename:\(SkillFile.name)"]) { $1 }
        var findings = Self.findings(in: try await gitHub.get("/search/code", query, token: token)) { item in
            guard let repository = item[["repository", "full_name"]]?.string, let path = item["path"]?.string,
                Folder(path: path).name == SkillFile.name
            else { return nil }
            let name = SkillClone.name(ofSkillAt: path, in: repository)
            var listing = SkillListing(repository: repository, name: name, skillPath: path)
            listing.description = item[["repository", "description"]]?.string
            return listing
        }
        // A code search gives neither stars nor dates.
        let details = await gitHub.repositories(Set(findings.items.map(\.repository)))
        for (index, item) in findings.items.enumerated() {
            if let repository = details[item.repository] { findings.items[index].describe(with: repository) }
        }
        return findings
    }

    private static func findings(in reply: JSONNode, listing: (JSONNode) -> SkillListing?) -> Findings<SkillListing> {
        let items = (reply["items"]?.elements ?? []).compactMap(listing)
        return Findings(items: items, total: reply["total_count"]?.integer ?? items.count, hasMore: false)
    }
}

extension SkillListing {
    fileprivate mutating func describe(with repository: GitHub.Repository) {
        description = repository.description
        stars = repository.stars
        lastUpdated = repository.pushedAt
    }
}
