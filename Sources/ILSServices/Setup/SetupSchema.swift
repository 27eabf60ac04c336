/// The tables of `state.db` that the set-up features use, as part of its first format.
enum SetupSchema {
    static let tables = ""
}
