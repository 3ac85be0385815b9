"""Single files from the Hugging Face hub. They are asked for by name, as a mirror may list none."""

from contextlib import nullcontext
from http import HTTPStatus
from pathlib import Path

from dlight_ext.errors import InputError, first_line, require


def download(
    repository: str, name: str, revision: str | None = None, progress: bool = False
) -> Path | None:
    """The file's place in the hub's cache, or None if the model has no such file."""
    hub, errors = (require(it, "bench") for it in ("huggingface_hub", "huggingface_hub.errors"))
    verbosity = hub.logging.get_verbosity()
    hub.logging.set_verbosity_error()  # It warns of every optional file that is absent.
    try:
        with nullcontext() if progress else hub.utils.disable_progress_bars():
            return Path(hub.hf_hub_download(repository, name, revision=revision))
    except errors.GatedRepoError as error:
        raise InputError(
            f"{repository} is gated: accept its terms on its Hugging Face page, then run "
            "`hf auth login` or set HF_TOKEN"
        ) from error
    except errors.RepositoryNotFoundError as error:
        raise InputError(
            f"unknown model {repository!r}: not a folder, and Hugging Face has no such model. "
            "If it is private, run `hf auth login`"
        ) from error
    except ValueError as error:
        raise InputError(f"cannot ask for {name} of {repository!r}: {error}") from error
    except (errors.EntryNotFoundError, errors.HTTPError, ConnectionError) as error:
        cause = error.__cause__ if isinstance(error, errors.LocalEntryNotFoundError) else error
        status = getattr(getattr(cause, "response", None), "status_code", None)
        if status == HTTPStatus.NOT_FOUND:
            return None
        why = first_line(cause if isinstance(cause, Exception) else error)
        if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            raise InputError(f"Hugging Face refuses {name} of {repository}: {why}") from error
        raise InputError(f"cannot reach Hugging Face for {repository}: {why}") from error
    finally:
        hub.logging.set_verbosity(verbosity)
