import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct PreviewView: View {
    @State private var model: PreviewModel

    init(request: PreviewRequest, sessionID: String?, workspace: Workspace) {
        _model = State(initialValue: PreviewModel(request, sessionID: sessionID, in: workspace))
    }

    var body: some View {
        content
            .frame(maxWidth: .infinity, maxHeight: .infinity)
            .safeAreaInset(edge: .bottom, spacing: 0) { foot }
            .navigationTitle(model.address)
            .navigationBarTitleDisplayMode(.inline)
            .toolbar {
                ToolbarItem(placement: .topBarTrailing) {
                    Button("Reload", systemImage: "arrow.clockwise") { Task { await model.open() } }
                }
            }
            .sheet(isPresented: $model.isReporting) { ReportSheet(model: model) }
            .task { await model.open() }
    }

    @ViewBuilder private var content: some View {
        if let entry = model.entry, model.state == .loaded {
            PreviewWebView(model: model, entry: entry, isPicking: model.isPicking, sentCount: model.sentCount)
        } else {
            LoadStateView(state: model.state) { await model.open() }
        }
    }

    @ViewBuilder private var foot: some View {
        if model.sessionID != nil, model.state == .loaded {
            HStack(spacing: Theme.Space.small) {
                Button(model.isPicking ? TaskPhrase.picking : TaskPhrase.pick) { model.togglePicking() }
                Button(model.reportLabel) { model.startReport() }
            }
            .buttonStyle(WideButtonStyle())
            .padding(Theme.Space.small)
            .background(Theme.canvas)
        }
    }
}

private struct ReportSheet: View {
    @Bindable var model: PreviewModel

    var body: some View {
        NavigationStack {
            Form {
                Section { TextField("What is wrong?", text: $model.words, axis: .vertical) }
                Section {
                    TextField("From the page", text: $model.facts, axis: .vertical).font(Theme.smallCode)
                } footer: {
                    Text(TaskPhrase.reportHint)
                }
            }
            .navigationTitle(TaskPhrase.report)
            .navigationBarTitleDisplayMode(.inline)
            .toolbar {
                ToolbarItem(placement: .cancellationAction) { Button("Cancel") { model.isReporting = false } }
                ToolbarItem(placement: .confirmationAction) {
                    Button("Send") { Task { await model.send() } }.disabled(model.isSending)
                }
            }
        }
    }
}
