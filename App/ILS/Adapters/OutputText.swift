import ILSPresentation
import ILSScreens
import SwiftUI

/// What a command printed, in its colours.
struct OutputText: View {
    let runs: [OutputRun]

    var body: some View { Text(runs.map(Self.attributed).reduce(AttributedString(), +)) }

    private static func attributed(_ run: OutputRun) -> AttributedString {
        var part = AttributedString(run.text)
        part.foregroundColor = (run.foreground.map(color) ?? Theme.text).opacity(run.isDim ? 0.65 : 1)
        part.backgroundColor = run.background.map(color)
        if run.isBold { part.inlinePresentationIntent = .stronglyEmphasized }
        return part
    }

    private static func color(_ index: Int) -> Color {
        Color(light: TerminalTheme.paper.ansi[index], dark: TerminalTheme.standard.ansi[index])
    }
}
