import ILSShared

extension Device {
    package var usage: String {
        "paired \(Wording.age(of: createdAt)), "
            + (lastSeenAt.map { "last used \(Wording.age(of: $0))" } ?? "never used")
    }
}
