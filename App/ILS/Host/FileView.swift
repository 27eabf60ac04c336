import Foundation
import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct FileView: View {
    @State private var model: FileModel<Image>

    init(path: String, workspace: Workspace) {
        let file = FileModel<Image>(path: path, in: workspace) { copy in
            guard let data = try? Data(contentsOf: copy) else { return nil }
            return await PictureDecoder.image(from: data, longestSide: 3000)
        }
        _model = State(initialValue: file)
    }

    var body: some View {
        ScrollView {
            LazyVStack(alignment: .leading, spacing: 0) {
                if let preview = model.preview { head(preview).padding(.bottom) }
                if let picture = model.picture { picture.resizable().scaledToFit().accessibilityLabel(model.title) }
                ForEach(model.pieces, id: \.firstLine) { piece in
                    CodePieceView(piece: piece) { model.preview?.text ?? "" }
                }
                LoadStateView(state: model.state) { await model.load() }
            }
            .padding(Theme.Space.medium)
        }
        .navigationTitle(model.title)
        .navigationBarTitleDisplayMode(.inline)
        .refreshable { await model.load() }
        .task(id: model.isBeingEdited) { await model.load() }
    }

    private func head(_ preview: FilePreview) -> some View {
        VStack(alignment: .leading, spacing: Theme.Space.small) {
            Text(preview.file.path).font(Theme.code).textSelection(.enabled)
            Text(preview.file.details).font(.caption).foregroundStyle(Theme.secondaryText)
            if let remark = model.remark { Text(remark).font(.footnote).foregroundStyle(Theme.color(of: .warning)) }
            if preview.isEditable == true { Button("Edit") { model.edit() } }
            if model.offersSecrets { SecretsButton(showsSecrets: model.showsSecrets) { await model.toggleSecrets() } }
            if let file = model.download {
                ShareLink(item: file) { Label("Share or save", systemImage: "square.and.arrow.up") }
            } else if model.isDownloading {
                ProgressView().accessibilityLabel("Downloading")
            } else if preview.canDownload {
                Button("Download") { Task { await model.fetch() } }
            }
        }
        .buttonStyle(.bordered)
    }
}
