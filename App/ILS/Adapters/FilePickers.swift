import ILSScreens
import PhotosUI
import SwiftUI
import UniformTypeIdentifiers

/// The system's pickers for photos and for files. Neither needs a permission.
struct FilePickers: ViewModifier {
    @Binding var showsPhotos: Bool
    @Binding var showsFiles: Bool
    let picked: @MainActor ([PickedFile]) -> Void
    @State private var photos: [PhotosPickerItem] = []

    func body(content: Content) -> some View {
        content
            .photosPicker(isPresented: $showsPhotos, selection: $photos, matching: .images)
            .onChange(of: photos) {
                picked(photos.map { file(of: $0) })
                photos = []
            }
            .fileImporter(isPresented: $showsFiles, allowedContentTypes: [.data], allowsMultipleSelection: true) {
                picked(((try? $0.get()) ?? []).map { file(at: $0) })
            }
    }

    private func file(of photo: PhotosPickerItem) -> PickedFile {
        PickedFile(name: "Photo", mediaType: photo.supportedContentTypes.first?.preferredMIMEType ?? "image/*") {
            try await photo.loadTransferable(type: Data.self)
        }
    }

    private func file(at url: URL) -> PickedFile {
        let type = UTType(filenameExtension: url.pathExtension)
        return PickedFile(name: url.lastPathComponent, mediaType: type?.preferredMIMEType) {
            let isScoped = url.startAccessingSecurityScopedResource()
            defer { if isScoped { url.stopAccessingSecurityScopedResource() } }
            // Mapped, so that a huge file is refused without being read into memory.
            return try Data(contentsOf: url, options: .mappedIfSafe)
        }
    }
}
