name: Pages

# Publishes report/ as it is committed. ReferenceTest holds it to results/reference.
# In the repository's settings, the source of Pages must be "GitHub Actions".
on:
  push:
    branches: [main]
    paths: ["report/**", ".github/workflows/pages.yml"]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/upload-pages-artifact@v5
        with:
          path: report/
      - id: deploy
        uses: actions/deploy-pages@v5
