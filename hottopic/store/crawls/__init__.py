"""What crawling keeps: cursors, progress, budgets and gaps. Sources reach it through SourceStore."""
