import ILSPresentation
import ILSScreens
import SwiftUI

struct SFTPFolderView: View {
    @State private var model: SFTPFolderModel

    init(path: String?, link: SSHLink, ssh: SSHModel) {
        _model = State(initialValue: SFTPFolderModel(path: path, on: link, in: ssh))
    }

    var body: some View {
        List {
            if !model.unsaved.isEmpty { unsaved.listRowBackground(Theme.card) }
            Section {
                ForEach(model.rows) { entry in row(for: entry) }
                LoadStateView(state: model.state) { await model.retry() }
            } footer: {
                if model.canGoUp { Text(model.path).font(Theme.smallCode).textSelection(.enabled) }
            }
            .listRowBackground(Theme.card)
        }
        .navigationTitle(model.title)
        .searchable(text: $model.filter)
        .toolbar { ToolbarItem(placement: .topBarTrailing) { menu } }
        .task { await model.load() }
        .refreshable { await model.retry() }
        .sheet(item: $model.editor, onDismiss: { Task { await model.load() } }, content: { SFTPEditorView(model: $0) })
        .alert(model.naming?.title ?? "", isPresented: $model.isNaming, presenting: model.naming) { _ in
            TextField("Name", text: $model.name).codeInput()
            Button("Cancel", role: .cancel) {}
            Button("OK") { Task { await model.submitName() } }
        } message: { _ in
            Text(model.path)
        }
    }

    private var unsaved: some View {
        Section("Not saved yet") {
            ForEach(model.unsaved, id: \.self) { path in
                Button(model.relativePath(of: path), systemImage: "pencil") { model.edit(path) }
            }
        }
    }

    private var menu: some View {
        Menu {
            Button("New file", systemImage: "doc.badge.plus") { model.ask(for: .file) }
            Button("New folder", systemImage: "folder.badge.plus") { model.ask(for: .folder) }
            Button(Phrase.openInTerminal, systemImage: "terminal") { model.openTerminal() }
            if model.canGoUp { Button("Enclosing folder", systemImage: "arrow.up") { model.goUp() } }
            Toggle(isOn: $model.showsHidden) { Text("Show hidden files") }
        } label: {
            Label("More", systemImage: "ellipsis.circle")
        }
    }

    private func row(for entry: SFTPFolderModel.Row) -> some View {
        Button {
            model.open(entry)
        } label: {
            HStack(spacing: Theme.Space.medium) {
                Image(systemName: entry.isFolder ? "folder" : "doc").accessibilityLabel(
                    entry.isFolder ? "Folder" : "File")
                VStack(alignment: .leading, spacing: Theme.Space.tiny) {
                    Text(entry.name).foregroundStyle(Theme.text)
                    Note(entry.detail, tone: .neutral)
                }
            }
        }
        .swipeActions(edge: .trailing, allowsFullSwipe: false) {
            SwipeToRemove(title: "Delete") { model.askToDelete(entry) }
            Button("Rename", systemImage: "pencil") { model.ask(for: .rename(entry)) }
        }
    }
}
