services:
  app:
    serve: @FOLDER@
    # Or start a server of your own, on the free port that framegate picks:
    # run: npm start -- --port ${{ app.port }}
    # ready: { http: "${{ app.url }}/" }
