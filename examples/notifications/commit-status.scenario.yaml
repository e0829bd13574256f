arguments: { repo: shop/site, commit: "0123456789abcdef0123456789abcdef01234567", event: Started, run: ci-1 }
