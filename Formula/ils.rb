# This repository is its own tap: `brew tap NAME/ils URL`, then `brew install --HEAD NAME/ils/ils`.
class Ils < Formula
  desc "Claude Code on your own machine, in your pocket"
  license "MIT"
  # The tap's own checkout, so that a fork builds itself.
  head "file://#{File.expand_path("..", __dir__)}", using: :git, branch: "main"

  depends_on "pkgconf" => :build
  depends_on xcode: ["16.3", :build]
  depends_on "chroma"
  depends_on "cmark-gfm"
  depends_on "libmicrohttpd"
  depends_on "libssh2"
  depends_on "libyaml"
  depends_on macos: :sonoma
  depends_on "openssl@3"
  depends_on "qrencode"
  depends_on "tmux"
  depends_on "wslay"

  def install
    # SwiftPM's sandbox cannot start inside Homebrew's.
    system "scripts/build-release", "ils", "--disable-sandbox"
    bin.install ".build/release/ils"
    doc.install "NOTICES.md"
  end

  def caveats
    "Run `ils` to set it up and pair a phone."
  end

  test do
    assert_match(/^ils_\h{64}$/, shell_output("#{bin}/ils token create test"))
  end
end
