"""A model's files, in a folder or on the Hugging Face hub. They are only ever read as data."""

from __future__ import annotations

import json
import logging
from pathlib import Path
from typing import Any

from huggingface_hub import hf_hub_download
from huggingface_hub.errors import EntryNotFoundError, GatedRepoError, LocalEntryNotFoundError, RepositoryNotFoundError

from ..files import BadInput

logging.getLogger("huggingface_hub").setLevel(logging.ERROR)  # it asks for a login that no public model needs


class Folder:
    """Fetches each file when it is first wanted, so a model that is refused costs no download."""

    def __init__(self, name: str) -> None:
        self.name, self.is_local = name, Path(name).is_dir()
        if not self.is_local and (Path(name).exists() or name.startswith((".", "/", "~"))):
            raise BadInput(f"--model '{name}': there is no such folder")

    def find(self, file: str) -> Path | None:
        if self.is_local:
            path = Path(self.name, file)
            return path if path.is_file() else None
        try:
            return Path(hf_hub_download(self.name, file))
        except GatedRepoError:
            raise BadInput(f"{self.name}: its owner must give you access. Ask on its page, and set HF_TOKEN") from None
        except RepositoryNotFoundError:
            raise BadInput(f"--model '{self.name}': it is neither a folder nor a model on the hub") from None
        except LocalEntryNotFoundError as error:
            if file != "config.json":  # with no network, a file that the model lacks looks the same
                return None
            raise BadInput(f"{self.name}: cannot be fetched from the hub: {error.__cause__ or error}") from None
        except EntryNotFoundError:
            return None
        except Exception as error:  # each version of the library raises those of another HTTP client
            raise BadInput(f"{self.name}: cannot fetch {file}: {error}") from None

    def require(self, file: str) -> Path:
        path = self.find(file)
        if not path:
            raise BadInput(f"{self.name} has no {file}" + ("" if self.is_local else ", or the hub cannot be reached"))
        return path

    def settings(self, file: str, required: bool = False) -> dict[str, Any]:
        path = self.require(file) if required else self.find(file)
        try:
            found = json.loads(path.read_bytes()) if path else {}
        except (ValueError, RecursionError) as error:
            raise BadInput(f"{path} is cut off or damaged: {error}") from None
        if not isinstance(found, dict):
            raise BadInput(f"{path} should hold a JSON object")
        return found

    def weight_files(self) -> list[Path]:
        whole = self.find("model.safetensors")
        index = {} if whole else self.settings("model.safetensors.index.json").get("weight_map")
        if whole:
            return [whole]
        if not index or not isinstance(index, dict):
            raise BadInput(f"{self.name} has no model.safetensors. Other formats, which can hold code, are not read")
        names = sorted({str(name) for name in index.values()})
        for name in names:
            if Path(name).name != name:
                raise BadInput(f"{self.name}: its index names {name!r}, which is not in its folder")
        return [self.require(name) for name in names]
