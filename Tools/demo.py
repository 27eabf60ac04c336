"""Runs ILS without an account: the real Claude Code, a scripted model, and a home folder that is thrown away."""

import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import demo_history
import demo_setup
from sandbox.git import make_repository
from sandbox.home import RELEASE_BUILD, Sandbox
from sandbox.model import Json, Script, Step, propose, text, think, tool

PACE = 0.03

MENU: Step = [
    text(
        "This is a **demo**: Claude Code and its tools are real, but the model follows a script. It knows these:\n\n"
        "- *Add a test*, which asks before it writes a file and runs it\n"
        "- *Fix the rounding*, with a to-do list and an edit to review and commit under Changes\n"
        "- *Start the shop*, a dev server with a broken button to open and report\n"
        "- *Plan a receipt*, to approve or send back\n"
        "- *Explain this project*, with a table and code\n"
        "- *Tell a long story*, to try Stop or locking your phone\n"
        "- *Ask me something*\n"
        "- *Hit a rate limit*",
        PACE,
    )
]

PRICES = 'def total(prices, discount=0):\n    """The sum in cents, less a discount in percent."""\n'
PRICES += "    return round(sum(prices) * (100 - discount) / 100)\n"
TEST = 'from prices import total\n\nassert total([250, 750], discount=10) == 900\nprint("1 test passed")\n'

SHOP_PAGE = """<!doctype html><meta name="viewport" content="width=device-width"><title>Shop</title>
<h1>Shop</h1><button id="buy" onclick="purchase()">Buy</button>
"""
SERVE = "python3 -u -m http.server --bind 127.0.0.1 0"

EXPLANATION = """## shop

One module, `prices.py`, with one function.

| Argument | Meaning |
|---|---|
| `prices` | Amounts in cents |
| `discount` | Percent, 0 by default |

```python
from prices import total

basket = [250, 750]
total(basket, discount=10)  # 900
```

It has no tests yet. *(A scripted reply.)*"""

OLD_SUM = "    return round(sum(prices) * (100 - discount) / 100)"
NEW_SUM = "    hundredths = sum(prices) * (100 - discount)\n    return (hundredths + 50) // 100"

FIXED = """Half a cent now rounds **up**:

```python
total([25], discount=50)  # 13
```

Review and commit it under *Changes*, at the top. *(A scripted reply.)*"""

PLAN = """## A receipt

1. Add `receipt(prices)` to `prices.py`
2. Print a line for each price, then the total
3. Test it with an empty basket"""

STORY = "\n\n".join(
    f"**{n}.** This scripted story goes on so that there is time to leave and return." for n in range(1, 61)
)

QUESTION = {
    "question": "Which test runner should the project use?",
    "header": "Runner",
    "multiSelect": False,
    "options": [
        {"label": "pytest", "description": "Short tests, one more dependency"},
        {"label": "unittest", "description": "Comes with Python"},
    ],
}


def mark(task: int, status: str) -> Json:
    return tool("TaskUpdate", taskId=str(task), status=status)


def fix_rounding(prices: Path) -> list[Step]:
    tasks = [tool("TaskCreate", subject=each, description=each) for each in ("Find the cause", "Use whole numbers")]
    return [
        [*tasks, mark(1, "in_progress")],
        [tool("Read", file_path=str(prices))],
        [
            text("`round` takes a half to the even side, so 12.5 cents become 12.", PACE),
            tool("Edit", file_path=str(prices), old_string=OLD_SUM, new_string=NEW_SUM),
        ],
        [mark(1, "completed"), mark(2, "completed")],
        [text(FIXED, PACE / 3)],
    ]


def script(shop: Path) -> Script:
    read = tool("Read", file_path=str(shop / "prices.py"))
    steps: Script = {
        "dd a test": [
            [think("I should see the function before I test it."), read],
            [
                text("`total` has no test for its discount, so I’ll add one.", PACE),
                tool("Write", file_path=str(shop / "test_prices.py"), content=TEST),
            ],
            [tool("Bash", command="python3 test_prices.py", description="Run the new test")],
            [text("That is the end of this script. The cards above show what really happened.", PACE)],
        ],
        "tart the shop": [
            [tool("Write", file_path=str(shop / "index.html"), content=SHOP_PAGE)],
            [tool("Bash", command=SERVE, description="Serve the shop", run_in_background=True)],
            [text("Tap **Open app**, then the Buy button, then **Tell Claude**. *(A scripted reply.)*", PACE)],
        ],
        "rounding": fix_rounding(shop / "prices.py"),
        "receipt": [[tool("EnterPlanMode")], *propose(PLAN), [text("This script ends with the plan.", PACE)]],
        "xplain": [[read], [text(EXPLANATION, PACE / 3)]],
        "story": [[text(STORY, 2 * PACE)]],
        "sk me": [[tool("AskUserQuestion", questions=[QUESTION])], [text("Noted. *(A scripted reply.)*", PACE)]],
        "rate limit": [{"status": 429}],
    }
    return steps


def furnish(sandbox: Sandbox) -> Path:
    """Gives the sandbox a small project, a history and a set-up, and returns the project's folder."""
    shop = sandbox.make_folder("code/shop")
    make_repository(sandbox, shop, {"prices.py": PRICES, ".gitignore": "__pycache__/\n"})
    demo_history.write(sandbox)
    sandbox.model.script, sandbox.model.fallback = script(shop), MENU
    sandbox.configure(name="Demo (scripted model)")
    sandbox.start()
    client = sandbox.client()
    history = [
        ("Demo: a failed turn", sandbox.project, "Hit a rate limit"),
        ("Demo: Markdown and a tool call", shop, "Explain this project"),
        ("Demo: start here", shop, "What can I try?"),
    ]
    for name, folder, prompt in history:
        session = client.call("POST", "/sessions", {"name": name, "path": str(folder), "trust": True})
        list(client.chat(session["id"], prompt))
    demo_setup.write(sandbox, client)
    # With no device left, the next start prints a pairing link.
    client.call("DELETE", f"/devices/{client.call('GET', '/devices')['items'][0]['id']}")
    sandbox.stop()
    return shop


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with Sandbox(RELEASE_BUILD) as sandbox, suppress(KeyboardInterrupt):
        print("DEMO: the real Claude Code with a scripted model. No account is used and nothing is billed.")
        print("Its external sessions are generated, and so are their tokens and costs.")
        print("GitHub and the MCP registry are mocks with a few samples. Search them for “demo”.")
        print(f"Its home folder is {sandbox.home}, which is deleted when you press Ctrl-C.")
        print("For a phone: make demo ARGS=--lan")
        print(f"For another pairing link: HOME={sandbox.home} {sandbox.ils} pair\n", flush=True)
        furnish(sandbox)
        sandbox.server = subprocess.Popen(
            [sandbox.ils, "serve", "--port=9091", *sys.argv[1:]], env=sandbox.environment, cwd=sandbox.home
        )
        sys.exit(sandbox.server.wait())


if __name__ == "__main__":
    main()
