"""The rules of what people do together with the app: each takes commands and says what to show. No Qt."""
