import ILSPresentation
import ILSScreens
import SwiftUI

/// A message that waits on the phone for a connection.
struct OutboxRow: View {
    let message: Outbox.Waiting
    let outbox: Outbox

    var body: some View {
        VStack(alignment: .trailing, spacing: Theme.Space.tiny) {
            Text(message.text)
                .padding(.horizontal, Theme.Space.medium)
                .padding(.vertical, Theme.Space.small)
                .background(Theme.input, in: Theme.bubbleShape)
            Note(message.problem, tone: .error)
            HStack {
                Text(outbox.label(of: message)).foregroundStyle(Theme.secondaryText)
                if message.id != outbox.sendingID {
                    if message.problem != nil { Button("Retry") { Task { await outbox.retry(message.id) } } }
                    Button("Edit") { Task { await outbox.takeBack(message.id, edits: true) } }
                    Button("Cancel") { Task { await outbox.takeBack(message.id, edits: false) } }
                }
            }
            .buttonStyle(.bordered)
            .font(.footnote)
        }
        .padding(.leading, Theme.Space.large)
        .padding(.top, 12)
        .frame(maxWidth: .infinity, alignment: .trailing)
    }
}
