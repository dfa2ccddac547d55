"""What the pages share: settings, controls, views, the player, table reading and exports."""
