import ILSScreens
import SwiftUI
import UIKit

/// Lines of code. SwiftUI's own editor cannot be kept from curling quotes and joining hyphens.
struct CodeEditor: UIViewRepresentable {
    let label: String
    @Binding var text: String
    /// Without one, the text has no colours.
    var language: String?

    func makeCoordinator() -> Coordinator { Coordinator(text: $text) }

    func makeUIView(context: Context) -> UITextView {
        let view = UITextView()
        view.delegate = context.coordinator
        view.font = UIFontMetrics(forTextStyle: .body).scaledFont(
            for: .monospacedSystemFont(ofSize: 14, weight: .regular))
        view.adjustsFontForContentSizeCategory = true
        view.backgroundColor = .clear
        view.accessibilityLabel = label
        view.autocapitalizationType = .none
        view.autocorrectionType = .no
        view.spellCheckingType = .no
        view.smartQuotesType = .no
        view.smartDashesType = .no
        view.smartInsertDeleteType = .no
        return view
    }

    func updateUIView(_ view: UITextView, context: Context) {
        context.coordinator.text = $text
        // Setting the same text again would move the cursor.
        if view.text != text { view.text = text }
        if let language { context.coordinator.colour(view, as: language) }
    }

    @MainActor
    final class Coordinator: NSObject, UITextViewDelegate {
        var text: Binding<String>

        private var colouring: (text: String, task: Task<Void, Never>)?

        init(text: Binding<String>) { self.text = text }

        /// Sets only colours, after a pause in the typing, so that the cursor and the undo history stay.
        func colour(_ view: UITextView, as language: String) {
            let code = text.wrappedValue
            guard colouring?.text != code else { return }
            colouring?.task.cancel()
            colouring = (
                code,
                Task {
                    guard (try? await Task.sleep(for: .milliseconds(300))) != nil,
                        let colours = await CodeHighlighter.highlight(code, language: language),
                        view.text == code, view.markedTextRange == nil
                    else { return }
                    let coloured = NSAttributedString(CodeHighlighting.apply(colours, to: code))
                    view.textStorage.beginEditing()
                    coloured.enumerateAttribute(.foregroundColor, in: NSRange(location: 0, length: coloured.length)) {
                        colour, range, _ in
                        view.textStorage.addAttribute(.foregroundColor, value: colour ?? UIColor.label, range: range)
                    }
                    view.textStorage.endEditing()
                }
            )
        }

        func textViewDidChange(_ view: UITextView) { text.wrappedValue = view.text }
    }
}
