name: shop
profile: shop
model-paths: [models]
