import ILSShared

/// How a pane's program ended.
struct PaneEnding {
    static let format = "#{pane_dead},#{pane_dead_status},#{pane_dead_signal},#{@ils-ending}"

    let ending: TerminalEnding
    /// False if tmux has seen the terminal close, and has yet to collect the status.
    private(set) var isSettled = true

    /// Nil while it runs.
    init?(_ fields: some Collection<Substring>, isRemote: Bool) {
        let fields = Array(fields)
        guard fields.count == 4, fields[0] == "1" else { return nil }
        if isRemote {
            ending = TmuxValue.decode(fields[3]) ?? TerminalEnding(reason: "The connection ended when ILS stopped.")
        } else if let status = Int(fields[1]) {
            ending = TerminalEnding(exitStatus: status)
        } else {
            isSettled = !fields[2].isEmpty
            ending = TerminalEnding(reason: "The program was ended" + (isSettled ? " by signal \(fields[2])." : "."))
        }
    }
}

extension TerminalEnding {
    init(exitStatus: Int) {
        self.init(
            reason: exitStatus == 0 ? "The program has exited." : "The program has exited with status \(exitStatus).",
            exitStatus: exitStatus)
    }
}
