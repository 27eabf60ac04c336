struct TmuxVersion {
    private let numbers: [Int]

    init(_ text: some StringProtocol) { numbers = text.split { !$0.isNumber }.compactMap { Int($0) } }

    /// A development build has no number.
    func isAtLeast(_ major: Int, _ minor: Int) -> Bool {
        numbers.isEmpty || !numbers.lexicographicallyPrecedes([major, minor])
    }
}
