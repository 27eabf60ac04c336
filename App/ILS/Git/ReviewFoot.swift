import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

/// Below a review: the comment being written, or else the waiting comments and the commit box.
struct ReviewFoot: View {
    let review: ReviewModel
    @Bindable var comments: CommentsModel
    @Bindable var commit: CommitModel
    @State private var listsComments = false

    var body: some View {
        if comments.draft != nil || !comments.all.isEmpty || review.offersCommit {
            VStack(alignment: .leading, spacing: Theme.Space.small) {
                if let draft = comments.draft {
                    editor(at: draft.place)
                } else {
                    if !comments.all.isEmpty { waiting }
                    if review.offersCommit { commitBox }
                }
            }
            .padding(.horizontal, Theme.Space.medium)
            .padding(.vertical, Theme.Space.small)
            .background(Theme.canvas)
        }
    }

    @ViewBuilder private func editor(at place: String) -> some View {
        Text(place).font(Theme.code).lineLimit(1).truncationMode(.head)
        field(ReviewPhrase.comment, text: $comments.text)
        HStack {
            Button("Cancel") { comments.cancel() }.buttonStyle(WideButtonStyle(isProminent: false))
            Button(ReviewPhrase.addComment) { Task { await comments.save() } }
                .buttonStyle(WideButtonStyle(isProminent: true))
                .disabled(!comments.canSave)
        }
    }

    @ViewBuilder private var waiting: some View {
        if listsComments {
            ScrollView { ForEach(comments.all) { comment in CommentRow(comment: comment, comments: comments) } }.frame(
                maxHeight: 200)
        }
        HStack {
            Button(comments.all.summary) { listsComments.toggle() }.buttonStyle(WideButtonStyle(isProminent: false))
            Button(ReviewPhrase.sendComments) { Task { await comments.send() } }.buttonStyle(
                WideButtonStyle(isProminent: true))
        }
    }

    @ViewBuilder private var commitBox: some View {
        if let problem = commit.problem {
            ScrollView { Note(problem, tone: .error).textSelection(.enabled) }
                .frame(maxHeight: 100)
                .onAppear { Phone.announce(problem) }
        }
        field(Phrase.commitMessage, text: $commit.message)
        HStack {
            Button(ReviewPhrase.suggestMessage) { Task { await commit.suggest() } }
                .buttonStyle(WideButtonStyle(isProminent: false))
                .disabled(commit.isSuggesting)
            Button(review.commitLabel) { Task { await review.makeCommit() } }
                .buttonStyle(WideButtonStyle(isProminent: true))
                .disabled(!review.canCommit)
        }
    }

    private func field(_ label: String, text: Binding<String>) -> some View {
        TextField(label, text: text, axis: .vertical).lineLimit(1...5).padding(12).background(
            Theme.input, in: Theme.controlShape)
    }
}

struct CommentRow: View {
    let comment: ReviewComment
    let comments: CommentsModel

    var body: some View {
        HStack {
            VStack(alignment: .leading) {
                Text(comment.place).font(.caption).foregroundStyle(Theme.secondaryText)
                Text(comment.text).font(.subheadline)
            }
            Spacer()
            Button {
                Task { await comments.delete(comment) }
            } label: {
                Image(systemName: "xmark").frame(minWidth: Theme.tapSize, minHeight: Theme.tapSize)
            }
            .accessibilityLabel("Delete this comment")
        }
        .padding(.leading, Theme.Space.small)
        .background(Theme.card)
    }
}
