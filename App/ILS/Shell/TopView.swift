import ILSScreens
import SwiftUI

/// The overlay above all other views, including sheets: the app lock, and then any SSH login prompt.
struct TopView: View {
    let lock: AppLock
    let questions: LoginQuestions

    var body: some View {
        ZStack {
            Theme.canvas.ignoresSafeArea()
            if lock.isLocked {
                locked
            } else if let question = questions.current {
                LoginQuestionView(question: question).id(question.id)
            }
        }
        .tint(Theme.accent)
    }

    private var locked: some View {
        VStack(spacing: Theme.Space.large) {
            Wordmark()
            Button("Unlock", systemImage: "lock.open") { Task { await lock.unlock() } }
                .buttonStyle(WideButtonStyle(isProminent: true))
                .frame(maxWidth: 240)
        }
    }
}
