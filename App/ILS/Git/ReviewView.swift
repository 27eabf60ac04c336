import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct ReviewView: View {
    private let sessionID: String
    private let workspace: Workspace
    @State private var model: ReviewModel

    init(sessionID: String, query: ChangeQuery?, workspace: Workspace) {
        (self.sessionID, self.workspace) = (sessionID, workspace)
        _model = State(initialValue: ReviewModel(sessionID: sessionID, query: query, in: workspace))
    }

    var body: some View {
        ScrollView {
            LazyVStack(alignment: .leading, spacing: 0) {
                scopes
                ForEach(model.changes?.notes ?? [], id: \.self) { note in Note(note, tone: .warning) }
                LoadStateView(state: model.state) { await model.refresh() }
                if let question = model.trustQuestion { trustButton(asking: question) }
                if let changes = model.changes, !model.files.isEmpty { heading(changes.summary) }
                ForEach(model.files) { file in ReviewedFileRows(entry: file, review: model) }
                if !model.pastRewinds.isEmpty { pastRewinds }
            }
            .padding(Theme.Space.medium)
        }
        .scrollDismissesKeyboard(.interactively)
        .refreshable { await model.refresh() }
        .safeAreaInset(edge: .bottom, spacing: 0) {
            ReviewFoot(review: model, comments: model.comments, commit: model.commit)
        }
        .navigationTitle(ReviewPhrase.title)
        .navigationBarTitleDisplayMode(.inline)
        .toolbar {
            ToolbarItem(placement: .topBarTrailing) {
                NavigationLink(value: Navigation.Screen.ship(sessionID: sessionID)) { Text(ShipPhrase.short) }
            }
        }
        .task(id: workspace.undoCount) { await model.run() }
        .onDisappear { Task { await model.markSeen() } }
    }

    private var scopes: some View {
        ScrollView(.horizontal) {
            HStack(spacing: Theme.Space.small) {
                ForEach(ChangeScope.known, id: \.self) { scope in
                    Button(scope.label) { Task { await model.show(scope) } }
                        .buttonStyle(.bordered)
                        .tint(scope == model.scope ? Theme.accent : Theme.secondaryText)
                        .accessibilityAddTraits(scope == model.scope ? .isSelected : [])
                }
            }
        }
        .font(.footnote)
        .padding(.bottom, Theme.Space.small)
    }

    private func heading(_ summary: String) -> some View {
        HStack {
            Text(summary + ". " + ReviewPhrase.hint).foregroundStyle(Theme.secondaryText)
            Spacer()
            if model.offersCommit { Button(model.toggleAllLabel) { model.toggleAll() }.buttonStyle(.bordered) }
            if model.offersUndoOfTurn { Button(ReviewPhrase.undoTurn) { model.undo() }.buttonStyle(.bordered) }
        }
        .font(.footnote)
    }

    private var pastRewinds: some View {
        VStack(alignment: .leading, spacing: Theme.Space.small) {
            Text(ReviewPhrase.pastRewinds).font(.headline)
            ForEach(model.pastRewinds) { rewind in
                HStack {
                    Text(model.title(of: rewind)).font(.footnote)
                    Spacer()
                    Button(ReviewPhrase.restore) { model.takeBack(rewind) }.buttonStyle(.bordered)
                }
            }
        }
        .padding(.top, Theme.Space.medium)
    }

    private func trustButton(asking question: String) -> some View {
        Button(Phrase.trustFolder) { model.isConfirmingTrust = true }
            .buttonStyle(WideButtonStyle(isProminent: true))
            .asking(question, isPresented: $model.isConfirmingTrust) {
                Button("Trust") { Task { await model.trust() } }
            }
    }
}
