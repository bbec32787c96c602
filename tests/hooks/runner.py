"""Enough of GitHub to run a composite action: its steps and expressions, its cache, and the API for comments."""

import json
import re
import shutil
import socketserver
import subprocess
import tempfile
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler
from pathlib import Path

import yaml

EXPRESSION = re.compile(r"\$\{\{(.*?)\}\}")


def evaluate(expression, context):
    """Takes only the forms that action.yml uses, and fails on any other."""
    result = True
    for term in expression.split("&&"):
        name, operator, literal = re.fullmatch(r"\s*(\S+)(?: ([=!]=) '(.*)')?\s*", term).groups()
        if name.startswith(("steps.", "github.event.")):
            value = context.get(name, "")
        else:
            value = context[name]
        result = result and (value if operator is None else (value == literal) == (operator == "=="))
    return result


def expand(text, context):
    return EXPRESSION.sub(lambda match: str(evaluate(match[1], context)), text)


@dataclass
class Job:
    failed: list
    log: str
    summary: str
    outputs: dict
    saved: list


class Runner:
    def __init__(self, action, workspace, folder, environment):
        self.action, self.workspace, self.folder, self.environment = action, workspace, folder, environment
        self.caches = {}

    def run(self, inputs, pull_request="7", matrix=None):
        action = yaml.safe_load((self.action / "action.yml").read_text())
        assert inputs.keys() <= action["inputs"].keys()
        context = {"!cancelled()": True, "toJSON(matrix)": json.dumps(matrix), "github.token": "mock-token",
                   "github.event.pull_request.number": pull_request, "github.event.pull_request.head.sha": "c0ffee"}
        for name, declared in action["inputs"].items():
            context["inputs." + name] = inputs.get(name, expand(declared.get("default", ""), context))

        temporary = self.folder / "runner temp"
        shutil.rmtree(temporary, ignore_errors=True)
        temporary.mkdir()
        files = {"GITHUB_" + name: temporary / name for name in ("OUTPUT", "PATH", "STEP_SUMMARY")}
        for file in files.values():
            file.touch()
        environment = self.environment | files | {
            "RUNNER_TEMP": temporary, "GITHUB_ACTION_PATH": self.action, "GITHUB_WORKSPACE": self.workspace,
            "GITHUB_WORKFLOW": "kernels", "GITHUB_JOB": "gate", "GITHUB_REPOSITORY": "owner/kernels",
            "GITHUB_RUN_ID": "42", "GITHUB_SERVER_URL": "http://github.localhost"}

        job = Job([], "", "", {}, [])
        for step in action["runs"]["steps"]:
            condition = step.get("if", "")
            if job.failed and "cancelled()" not in condition:
                continue
            if condition and not evaluate(EXPRESSION.fullmatch(condition)[1], context):
                continue
            if "uses" in step:
                settings = {name: expand(value, context) for name, value in step["with"].items()}
                use = {"actions/cache/restore": self.restore, "actions/cache/save": self.save}
                outputs = use[step["uses"].split("@")[0]](settings, job)
            else:
                outputs = self.run_script(step, context, environment, job)
            context |= {f"steps.{step.get('id')}.outputs.{name}": value for name, value in outputs.items()}
        job.summary = files["GITHUB_STEP_SUMMARY"].read_text()
        job.outputs = {name: expand(output["value"], context) for name, output in action["outputs"].items()}
        return job

    def run_script(self, step, context, environment, job):
        assert step["shell"] == "bash" and "${{" not in step["run"]
        environment["GITHUB_OUTPUT"].write_text("")
        path = ":".join(environment["GITHUB_PATH"].read_text().splitlines() + [environment["PATH"]])
        own = {name: expand(value, context) for name, value in step.get("env", {}).items()}
        result = subprocess.run(["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]],
                                cwd=self.workspace / expand(step.get("working-directory", "."), context),
                                env=environment | own | {"PATH": path}, text=True, stdin=subprocess.DEVNULL,
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        job.log += result.stdout
        if result.returncode != 0:
            job.failed.append(step["name"])
        return dict(line.split("=", 1) for line in environment["GITHUB_OUTPUT"].read_text().splitlines())

    def restore(self, settings, job):
        for prefix in [settings["key"], *settings.get("restore-keys", "").splitlines()]:
            for (key, path), copy in reversed(self.caches.items()):
                if path == settings["path"] and key.startswith(prefix):
                    shutil.copytree(copy, path, dirs_exist_ok=True)
                    return {"cache-hit": json.dumps(key == settings["key"])}
        return {}

    def save(self, settings, job):
        copy = shutil.copytree(settings["path"], Path(tempfile.mkdtemp(dir=self.folder)) / "cache")
        self.caches.setdefault((settings["key"], settings["path"]), copy)
        job.saved.append(settings["key"].split("-")[1])
        return {}


class Api(socketserver.UnixStreamServer):
    """The comments of pull request 7. `gh` sends every request to this socket, given the config written here."""

    def __init__(self, folder):
        super().__init__(str(folder / "api"), Request)
        (folder / "config.yml").write_text(f"version: 1\nhttp_unix_socket: {folder / 'api'}\n")
        self.comments = []
        self.may_write = True
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def answer(self, method, path, request):
        if path == "/graphql":
            nodes = [comment | {"url": f"http://github.localhost/owner/kernels/pull/7#issuecomment-{100 + index}"}
                     for index, comment in enumerate(self.comments)]
            return 200, {"data": {"repository": {"pullRequest": {"number": 7, "comments": {"nodes": nodes}}}}}
        if not self.may_write:
            return 403, {"message": "The token may only read"}
        if (method, path) == ("POST", "/repos/owner/kernels/issues/7/comments"):
            self.comments.append({"body": request["body"], "viewerDidAuthor": True})
            return 201, {}
        if method == "PATCH" and (match := re.fullmatch(r"/repos/owner/kernels/issues/comments/(\d+)", path)):
            self.comments[int(match[1]) - 100]["body"] = request["body"]
            return 200, {}
        return 404, {"message": "No such path"}


class Request(BaseHTTPRequestHandler):
    def respond(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        is_known = self.headers["Authorization"] == "token mock-token"
        status, answer = self.server.answer(self.command, self.path, request) if is_known else (401, {})
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    do_POST = do_PATCH = respond

    def log_message(self, *arguments):
        pass
