import ILSShared

extension Device {
    public var title: String { isCurrent == true ? "\(name) (this one)" : name }

    public var usage: String {
        "paired \(Wording.age(of: createdAt)), "
            + (lastSeenAt.map { "last used \(Wording.age(of: $0))" } ?? "never used")
    }
}
