"""What primer runs for `grade --class` and `exercise gradescope`. It has checked the options."""

from __future__ import annotations

import argparse
import io
import signal
import sys
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parent.parent)

from classroom import feedback, gradescope, reports  # noqa: E402
from classroom.downloads import BadInput, read_download  # noqa: E402
from classroom.gradebooks import Gradebook  # noqa: E402
from classroom.marking import Assignment, mark_all  # noqa: E402
from classroom.outputs import require_writable, write_whole  # noqa: E402
from classroom.students import sort_by_student  # noqa: E402
from classroom.submissions import gather  # noqa: E402


def grade_class(options: argparse.Namespace, assignment: Assignment) -> int:
    download = Path(options.paths[0])
    inputs = [download, *filter(None, [options.gradebook])]
    book = Gradebook(options.gradebook, options.column) if options.gradebook else None
    if book:
        require_writable("-o", options.output, inputs)
        book.require_output(options.output)
    if options.feedback:
        feedback.prepare(options.feedback, [*inputs, *filter(None, [options.output])])
    students, strays = sort_by_student(read_download(download), assignment.starters)
    submissions = [gather(student, entries, assignment.starters) for student, entries in students.items()]
    strays += [stray for submission in submissions for stray in submission.strays]
    reports.print_strays(strays)
    if not submissions:
        raise BadInput(f"'{download}' holds neither a folder for each student, nor a Canvas or Moodle download")
    if book:
        book.require_any_of(students)
        for submission in submissions:
            submission.is_late |= bool((line := book.line_of(submission.student)) and line.is_late)

    print("The students' code now runs with your rights. This is no sandbox.", file=sys.stderr)
    results, _ = mark_all(submissions, assignment, options.jobs)
    if options.feedback:
        feedback.write(options.feedback, results)
    if book:
        notes = book.fill(results)
        write_whole(options.output, book.table.as_bytes())
        print(f"Wrote {options.output}", *notes, sep="\n  ", file=sys.stderr)
    (reports.print_json if options.json else reports.print_csv if options.csv else reports.print_table)(results)
    return 0 if all(result.passed == len(result.marks) for result in results) else 1


def main() -> int:
    parser = argparse.ArgumentParser(prog="classroom")
    parser.add_argument("command", choices=["grade", "package", "autograde"])
    parser.add_argument("paths", nargs="+")
    parser.add_argument("--starter", action="append", type=Path, default=[])
    for name, default in [
        ("set", ""),
        ("backend", "cpu"),
        ("timeout", "20"),
        ("called-as", "primer"),
    ]:
        parser.add_argument(f"--{name}", default=default)
    for name in ("feedback", "gradebook", "output"):
        parser.add_argument(f"--{name}", type=Path)
    parser.add_argument("--column")
    parser.add_argument("--primer", type=Path, required=True)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--csv", action="store_true")
    options = parser.parse_args()
    assignment = Assignment(
        {path.stem: path for path in options.starter},
        options.set,
        options.backend,
        options.timeout,
        options.primer.resolve(),
    )

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    try:
        if options.command == "package":
            gradescope.write_package(Path(options.paths[0]), assignment, options.jobs)
        elif options.command == "autograde":
            gradescope.autograde(assignment.primer, *map(Path, options.paths))
        status = grade_class(options, assignment) if options.command == "grade" else 0
        sys.stdout.flush()
        return status
    except (BadInput, OSError) as error:
        print(f"{options.called_as}: error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
