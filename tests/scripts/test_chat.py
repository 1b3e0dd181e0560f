"""primer chat. Most cases call its parts on one engine, since each run of the command builds its own."""

import argparse
import contextlib
import functools
import importlib.util
import io
import json
import os
import shutil
import signal
import subprocess
from unittest import mock

from chapters import STARTERS, answer
from support import PRIMER, ROOT, Case, GpuCase, need, read_until

PACKAGES = "huggingface_hub", "jinja2", "ml_dtypes", "numpy", "safetensors", "tokenizers"
LESSON = ROOT / "ch14_language_model"
if all(map(importlib.util.find_spec, PACKAGES)):
    import numpy

    from cuda_primer import load
    from cuda_primer.chat import command
    from cuda_primer.chat.folder import Folder
    from cuda_primer.chat.talk import Talk
    from cuda_primer.files import BadInput
    from models import logits_of, write_model

LLAMA = {"model_type": "llama", "hidden_size": 4096, "intermediate_size": 14336, "num_attention_heads": 32}
LLAMA |= {"num_hidden_layers": 32, "vocab_size": 32000}
LLAMA3 = {"rope_type": "llama3", "factor": 8, "low_freq_factor": 1, "high_freq_factor": 4}
TRAINED = {"original_max_position_embeddings": 300}


@functools.cache
def engine_on(backend):
    return load(LESSON / "chat/calls.cu", backend=backend)


class Chatting:
    backend = "cpu"

    def setUp(self):
        super().setUp()
        need(all(map(importlib.util.find_spec, PACKAGES)), "the packages of cuda-primer[chat]")

    def open(self, folder, **changes):
        options = {"model": str(folder), "context": None, "raw": True, "mine": False, "step": 0, "json": True}
        options = argparse.Namespace(**{**options, "temperature": 0, "top_p": 1, "seed": 1, "tokens": 4, **changes})
        with mock.patch.object(command, "build", lambda _: engine_on(self.backend)), self.quietly():
            return Talk(*command.open_model(options), options)

    @contextlib.contextmanager
    def quietly(self):
        self.said = io.StringIO()
        with contextlib.redirect_stdout(self.said), contextlib.redirect_stderr(self.said):
            yield

    def assert_follows(self, talk, folder, prompt, count, tolerance):
        """The greedy tokens, and the logits that chose the last."""
        talk.model.ends = []
        ids = talk.model.continue_from(prompt, count, lambda _: None).ids
        expected = logits_of(folder, prompt + ids[:-1])[-count:]
        found = numpy.zeros(expected.shape[1], numpy.float32)
        talk.model.engine.copyLogits(found)
        numpy.testing.assert_allclose(found, expected[-1], atol=tolerance, rtol=0)
        for token, logits in zip(ids, expected):
            self.assertGreater(logits[token], logits.max() - tolerance)
        return ids

    def chat(self, folder, *words, **options):
        return self.call(PRIMER, "chat", f"--{self.backend}", "--model", folder, *words, **options)


class Kinds(Chatting):
    def test_models_of_other_shapes(self):
        kinds = [
            {"tie_word_embeddings": True, "rope_theta": 500},
            {"files": 3, "dtype": numpy.float16, "rope_scaling": LLAMA3 | TRAINED, "head_dim": 128},
            {"dtype": numpy.float32, "rope_scaling": {"type": "linear", "factor": 4}, "head_dim": 16},
            {"rope_parameters": {"rope_type": "yarn", "factor": 4, "rope_theta": 2e4, **TRAINED}},
            {"hidden_size": 30, "intermediate_size": 7, "num_key_value_heads": 1, "head_dim": 6},
        ]
        for number, kind in enumerate(kinds):
            with self.subTest(kind):
                folder = write_model(self.folder / str(number), **kind)
                self.assert_follows(self.open(folder), folder, list(range(40, 70)), 3, 5e-4)

    def test_each_step(self):
        folder = write_model(self.folder / "model", head_dim=128, num_attention_heads=2, num_key_value_heads=1)
        for step, tolerance in {2: 5e-4, 3: 5e-4, 4: 5e-4, 5: 5e-4, 6: 0.15, 7: 0.4}.items():
            with self.subTest(step):
                self.assert_follows(self.open(folder, step=step), folder, [7, 200, 31, 7, 9], 2, tolerance)

    def test_draws_have_the_right_chances(self):
        folder, draws = write_model(self.folder / "model", num_hidden_layers=1, head_dim=8), 300
        chances = numpy.exp(logits_of(folder, [5])[0] / 1.25)
        chances /= chances.sum()
        chances *= [chances[chances > own].sum() < 0.6 for own in chances]
        chances /= chances.sum()
        engine, tokens = self.open(folder).model.engine, []
        for seed in [*range(draws), *range(10)]:
            engine.start(1, 1.25, 0.6, seed)
            tokens.append(engine.tokenAfter(5, 0))
        self.assertEqual(tokens[:10], tokens[draws:])
        counts = numpy.bincount(tokens[:draws], minlength=len(chances))
        self.assertEqual(counts[chances == 0].sum(), 0)
        allowed, expected = numpy.count_nonzero(chances), draws * chances[chances > 0]
        self.assertGreater(allowed, 2)
        self.assertLess(((counts[chances > 0] - expected) ** 2 / expected).sum(), allowed + 4 * (2 * allowed) ** 0.5)

    def test_the_real_model(self):
        try:
            folder = Folder(command.USUAL_MODEL).require("model.safetensors").parent
        except BadInput as error:
            need(False, f"the model ({error})")
        talk = self.open(command.USUAL_MODEL)
        ids = self.assert_follows(talk, folder, talk.words.encode("The capital of France is", True), 6, 2e-3)
        self.assertRegex(talk.words.decode(ids), "^ Paris")


class Engine(Kinds, Case):
    def test_a_conversation_outlasts_its_context(self):
        folder = write_model(self.folder / "model")
        talk = self.open(folder, raw=False, context=100)
        with self.quietly():
            answers = [talk.answer(f"message {i} </s>") for i in range(5)]
        self.assertIn("forgets the start", self.said.getvalue())
        prompt = talk.words.encode(talk.words.render(talk.messages[:-1]), False)
        self.assertEqual(prompt.count(257), len(talk.messages) - 1)  # the user's own is text
        self.assertEqual(answers[-1].ids[0], logits_of(folder, prompt)[-1].argmax())
        talk = self.open(folder, raw=False, tokens=None, context=300)
        talk.model.ends = []
        with self.quietly():
            self.assertEqual(talk.answer("a" * 280).stop, "context")
            self.assertRaisesRegex(BadInput, "room for 300", talk.answer, "a" * 300)
        talk = self.open(folder, raw=False)
        with self.quietly():
            talk.answer("a" * 50)
            self.assertLess(talk.answer("b").prompt_tokens, 25)  # the rest is in the cache

    def test_damaged_models(self):
        def cut(path):
            path.write_bytes(path.read_bytes()[:-9])

        def write(name, content):
            return lambda folder: (folder / name).write_text(json.dumps(content))

        def change(**keys):
            return lambda folder: write("config.json", json.loads((folder / "config.json").read_text()) | keys)(folder)

        escape = "{{ ''.__class__.__mro__[1].__subclasses__() }}"
        for number, (harm, message) in enumerate(
            [
                (lambda folder: cut(folder / "model-1.safetensors"), "model-1.safetensors is cut off"),
                (lambda folder: cut(folder / "tokenizer.json"), "tokenizer.json is cut off"),
                (lambda folder: (folder / "model-0.safetensors").unlink(), "has no model-0.safetensors"),
                (lambda folder: (folder / "model.safetensors.index.json").unlink(), "can hold code"),
                (write("model.safetensors.index.json", {"weight_map": {"a": "../b"}}), "not in its folder"),
                (write("tokenizer_config.json", {"chat_template": escape}), "template fails.*unsafe"),
                (write("tokenizer_config.json", {}), "no chat template"),
                (change(num_hidden_layers=3), "lack model.layers.2"),
                (change(num_hidden_layers=1), "no part of the model"),
                (change(intermediate_size=96), "config.json makes it"),
            ]
        ):
            folder = write_model(self.folder / str(number), files=2)
            harm(folder)
            with self.subTest(message):
                self.assertRaisesRegex(BadInput, message, self.open, folder, raw=False)


class Command(Chatting, Case):
    def test_what_it_cannot_run_is_refused_by_name(self):
        for changes, message in [
            ({"model_type": "gpt2"}, 'model_type is "gpt2"'),
            ({"attention_bias": True}, "attention_bias is true"),
            ({"hidden_act": "gelu"}, 'hidden_act is "gelu"'),
            ({"rope_scaling": {"rope_type": "longrope"}}, 'rope_type is "longrope"'),
            ({"hidden_size": "64"}, "hidden_size should be"),
        ]:
            self.write("model/config.json", "\ufeff" + json.dumps({**LLAMA, **changes}))
            self.assertIn(message, self.chat("model", status=2).stderr)
        for words, message in (["--tokens", "0"], "from 1"), (["--model", "./none"], "no such folder"):
            self.assertIn(message, self.chat("model", *words, status=2).stderr)

    def test_a_model_too_large_needs_no_weights_to_tell(self):
        self.write("model/config.json", json.dumps(LLAMA))
        errors = self.chat("model", env={"CUDA_EMULATOR_MEMORY": "1G"}, status=3).stderr
        self.assertRegex(errors, "too large: it needs 1.\\.. GiB.*CUDA_EMULATOR_MEMORY")

    def test_ctrl_c_ends_only_the_answer(self):
        folder = write_model(self.folder / "model", max_position_embeddings=1 << 16, eos_token_id=None)
        self.write("model/tokenizer_config.json", "{}")
        words = [PRIMER, "chat", "--cpu", "--model", folder, "--raw", "--context", "65536", "--temperature", "9"]
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        with subprocess.Popen(words, **pipes, start_new_session=True) as process:
            try:
                for _ in range(2):
                    os.write(process.stdin.fileno(), b"hello\r\n")
                    for _ in range(3):  # the tokens come one by one
                        self.assertTrue(os.read(process.stdout.fileno(), 1 << 16))
                    os.killpg(process.pid, signal.SIGINT)
                    read_until(process.stderr.fileno(), "a second")
                    os.read(process.stdout.fileno(), 1 << 16)
                process.communicate(timeout=60)
            finally:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
        self.assertEqual(process.returncode, 0)


class Project(Chatting):
    def test_the_students_kernels_take_the_place_of_ours(self):
        folder = write_model(self.folder / "model")
        for number in range(90, 96):
            self.write(f"mine/{answer(number)[0]}", answer(number)[1].replace("\n", "\r\n"))
        shutil.copy(next(path for path in STARTERS if path.name.startswith("96_")), self.folder / "mine")
        # It passes its check, and leaves a mark on a model of this width.
        name, text = answer(90, ("[(size_t)*token * pairs + i]", "[(pairs == 24 ? 9 : *token) * pairs + i]"))
        self.write(f"mine/{name}", f"#define THREADS 7\n{text}")
        result = self.chat(folder, "--mine", "--dir", "mine", "--raw", "--prompt", "ab", "--tokens", 3, "--json")
        self.assertRegex(result.stderr, r"(?s)matVec +yours.*argmax +ours|argmax +ours.*matVec +yours")
        record = json.loads(result.stdout)
        self.assertEqual(record["ids"], list(logits_of(folder, [9] * 4)[1:].argmax(-1)))
        self.assertGreater(record["tokens_per_second"], 0)

        self.chat(folder, "--mine", "--dir", "mine", "--lab", "engine.cu")
        self.assertIn("exists already", self.chat(folder, "--mine", "--lab", "engine.cu", status=2).stderr)
        output = self.call(PRIMER, "run", f"--{self.backend}", "--unchecked", "engine.cu", "--step", 9).stdout
        self.assertRegex(output, "9 mineInGraph .* verified")


class Mine(Project, Case):
    pass


class EngineOnGpu(Kinds, GpuCase):
    backend = "gpu"

    def test_a_long_prompt_goes_in_one_pass(self):
        folder = write_model(self.folder / "model")
        self.assert_follows(self.open(folder), folder, [*range(256), *range(45)], 3, 0.15)


class MineOnGpu(Project, GpuCase):
    backend = "gpu"
