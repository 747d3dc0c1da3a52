"""Settings, from the environment or a `.env` file."""

from pathlib import Path

from pydantic import SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

from storage.preferences import Language


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="BRISCOLA_", extra="ignore")

    token: SecretStr
    db: Path = Path("briscola.db")
    api_url: str = "https://api.telegram.org"
    language: Language = Language.ENGLISH
