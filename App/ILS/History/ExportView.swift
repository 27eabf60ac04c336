import ILSScreens
import ILSShared
import SwiftUI

struct ExportView: View {
    @State private var model: ExportModel

    init(sessionID: String, format: ExportFormat, workspace: Workspace) {
        _model = State(initialValue: ExportModel(sessionID: sessionID, format: format, in: workspace))
    }

    var body: some View {
        SheetFrame(title: "Export") {
            if let file = model.file {
                VStack(spacing: Theme.Space.medium) {
                    Text(file.lastPathComponent).font(Theme.code)
                    ShareLink(item: file) { Label("Share or save", systemImage: "square.and.arrow.up") }
                        .buttonStyle(WideButtonStyle(isProminent: true))
                }
                .padding(Theme.Space.medium)
            } else {
                LoadStateView(state: model.state) { await model.load() }
            }
        }
        .task { await model.load() }
    }
}
