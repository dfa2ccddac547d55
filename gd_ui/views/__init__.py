"""Views: functions from runs to one panel each."""
