import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct AttachButton: View {
    let composer: ComposerModel
    @State private var showsCamera = false
    @State private var showsPhotos = false
    @State private var showsFiles = false

    var body: some View {
        Menu {
            if Camera.exists { Button("Camera", systemImage: "camera") { Task { await openCamera() } } }
            Button("Photos", systemImage: "photo") { showsPhotos = true }
            Button("Files", systemImage: "folder") { showsFiles = true }
        } label: {
            Image(systemName: "paperclip").frame(minWidth: Theme.tapSize, minHeight: Theme.tapSize)
        }
        .accessibilityLabel(Phrase.attach)
        .modifier(FilePickers(showsPhotos: $showsPhotos, showsFiles: $showsFiles) { files in attach(files) })
        .modifier(Camera(isPresented: $showsCamera) { photo in attach([photo]) })
    }

    private func openCamera() async {
        if await Camera.requestAccess() { showsCamera = true } else { composer.noteCameraRefusal() }
    }

    private func attach(_ files: [PickedFile]) {
        Task { await composer.attach(files) { data, side in await PictureDecoder.jpeg(from: data, longestSide: side) } }
    }
}

/// The attachments for the next message. A tap removes one.
struct AttachmentChips: View {
    let composer: ComposerModel

    var body: some View {
        if !composer.attachments.isEmpty || composer.isAttaching {
            ScrollView(.horizontal) {
                HStack(spacing: Theme.Space.small) {
                    ForEach(composer.attachments) { entry in
                        AttachmentChip(entry: entry) { composer.detach([entry]) }
                    }
                    if composer.isAttaching { ProgressView().accessibilityLabel("Reading the attachments") }
                }
            }
        }
    }
}

private struct AttachmentChip: View {
    let entry: ComposerModel.Attached
    let remove: @MainActor () -> Void
    @State private var thumbnail: Image?

    var body: some View {
        Button {
            remove()
        } label: {
            HStack(spacing: Theme.Space.small) {
                if let thumbnail { thumbnail.resizable().scaledToFit().frame(width: 32, height: 32) }
                Text(entry.name).lineLimit(1)
                Image(systemName: "xmark")
            }
            .font(.footnote)
            .padding(.horizontal, Theme.Space.small)
            .frame(minHeight: Theme.tapSize)
            .background(Theme.input, in: Theme.controlShape)
        }
        .buttonStyle(.plain)
        .accessibilityLabel("Remove " + entry.name)
        .task { if let data = entry.picture { thumbnail = await PictureDecoder.image(from: data, longestSide: 96) } }
    }
}
