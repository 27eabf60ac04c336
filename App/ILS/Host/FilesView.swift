import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct FilesView: View {
    @State private var model: FilesModel

    init(path: String? = nil, workspace: Workspace) {
        _model = State(initialValue: FilesModel(path: path, in: workspace))
    }

    var body: some View {
        List {
            if !model.projects.isEmpty { projects.listRowBackground(Theme.card) }
            Section {
                ForEach(model.entries) { entry in
                    if let screen = model.screen(for: entry) {
                        NavigationLink(value: Navigation.Screen.host(screen)) { row(entry) }
                    } else {
                        row(entry).foregroundStyle(Theme.secondaryText)
                    }
                }
                LoadStateView(state: model.state) { await model.refresh() }
                Note(model.notice, tone: .neutral)
                if model.hasMore { Button(Phrase.showMore) { Task { await model.loadMore() } } }
            } footer: {
                Text(model.shownPath).font(Theme.code)
            }
            .listRowBackground(Theme.card)
        }
        .navigationTitle(model.title)
        .refreshable { await model.refresh() }
        .searchable(text: $model.search, prompt: Text(Phrase.findFile))
        .task(id: model.search) { await model.run() }
    }

    private var projects: some View {
        Section("Projects") {
            ForEach(model.projects) { project in
                NavigationLink(value: Navigation.Screen.host(.folder(project.path))) { Text(project.name) }
            }
        }
    }

    private func row(_ entry: FileEntry) -> some View {
        HStack(spacing: Theme.Space.medium) {
            Image(systemName: entry.refusal != nil ? "lock" : entry.isDirectory ? "folder" : "doc")
                .accessibilityLabel(entry.isDirectory ? "Folder" : "File")
            VStack(alignment: .leading, spacing: 0) {
                Text(entry.shownName)
                Text(entry.details).font(.caption).foregroundStyle(Theme.secondaryText)
            }
        }
        .accessibilityElement(children: .combine)
    }
}
