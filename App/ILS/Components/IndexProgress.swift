import ILSScreens
import SwiftUI

/// Says that a list is still filling in. Once the server has read everything, it shows nothing.
struct IndexProgress: View {
    let connection: Connection

    var body: some View {
        if let progress = connection.indexProgress {
            ProgressView(progress.text, value: progress.fraction)
                .font(.footnote)
                .foregroundStyle(Theme.secondaryText)
                .listRowBackground(Color.clear)
        }
    }
}
