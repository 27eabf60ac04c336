import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

/// Shown above the composer while the session's folder is not trusted.
struct TrustCardView: View {
    let question: TrustQuestion
    let chat: ChatModel

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.small) {
            Text(question.title).font(.headline).accessibilityAddTraits(.isHeader)
            ScrollView {
                VStack(alignment: .leading, spacing: Theme.Space.small) {
                    Text(question.shownPath).font(Theme.smallCode)
                    Text(question.explanation).font(.footnote)
                    Text(question.listTitle).font(.footnote)
                    ForEach(question.lines, id: \.self) { line in Text(line).font(Theme.smallCode) }
                }
            }
            .frame(maxHeight: 180)
            Button(chat.sendsOnceTrusted ? Phrase.trustAndSend : Phrase.trustFolder) { Task { await chat.trust() } }
                .buttonStyle(WideButtonStyle(isProminent: true))
        }
        .padding(Theme.Space.medium)
        .card(border: Theme.accent)
        .padding(Theme.Space.small)
    }
}
