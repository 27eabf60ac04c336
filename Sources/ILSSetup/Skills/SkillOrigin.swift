import Foundation

/// Where an installed skill came from. It is kept in the skill's folder, so it goes wherever that goes.
struct SkillOrigin: Codable, Sendable {
    static let fileName = ".ils-origin.json"

    let repository: String
    let skillPath: String
    var stars: Int?
    var lastUpdated: Date?
}
