#include "outcomes.h"

namespace framegate::e2e {
namespace {

using testing::HasSubstr;

Ran run_with_relay(const std::string& scenarios) {
  const Project project = project_of(R"(
services:
  relay: node relay.cjs ${{ relay.port }}
  model: { mock: { delay: 60ms, events: [a, { n: 1 }], interval: 30ms } }
scenarios:)" + scenarios);
  fs::copy(fs::path(FRAMEGATE_SOURCE) / "tests/e2e/programs/relay.cjs", project.path());
  return project.run({"--samples", "1"});
}

TEST(Clients, TalkOverHttpAndWebSockets) {
  const Ran ran = run_with_relay(R"(
  - name: talk
    steps:
      - http: { get: "${{ relay.url }}/login", client: ada }
      - connect: { url: "${{ relay.url }}", client: ada }
      - connect: { url: "${{ relay.url }}", client: guest, count: 3 }
      - await: { client: ada, json: { hello: user=ada } }
      - await: { client: "guest-*", json: { hello: stranger } }
      - send: { client: ada, json: { say: [ { n: 1, word: "a \"b\"" }, { n: 2 } ] } }
      - await: { client: guest-2, json: { n: 2 } }
      - await: { client: guest-2, json: { n: 1 }, save: { word: word } }
      - send: { client: guest-0, text: "${{ word }}", binary: true }
      - await: { client: guest-0, equals: 'a "b"' }
      - http: { get: "${{ relay.url }}/clients", response: { json: { clients: 4 } } }
      - disconnect: guest-*
      - measure:
          name: answer_ms
          budget: none
          do:
            - send: { client: ada, json: { after: 50, say: [ { n: 2 } ] } }
            - await: { client: ada, json: { n: 2 } }
  - name: silence
    steps:
      - connect: ${{ relay.url }}
      - send: one
      - send: two
      - await: two
      - { await: two, timeout: 100ms }
  - name: hang-up
    steps:
      - connect: ${{ relay.url }}
      - send: { json: { close: true } }
      - { await: never, timeout: 9999s }
  - { name: no socket, steps: { connect: "${{ model.url }}" } }
  - { name: no client, steps: [ { connect: "${{ relay.url }}" }, { send: { client: mian, text: a } } ] }
  - { name: missing, steps: { http: "${{ relay.url }}/missing" } }
  - { name: status, steps: { http: { get: "${{ relay.url }}/", status: 201 } } }
)");
  EXPECT_TRUE(ended(ran, "talk", "pass"));
  // The message { n: 2 } that was waiting from before must not have ended it.
  EXPECT_GE(ran.metric("answer_ms")["value"], 45);
  EXPECT_TRUE(ended(ran, "silence", "broken", {"no such message", "| one"}));
  EXPECT_TRUE(ended(ran, "hang-up", "broken", {"the server hung up"}));
  EXPECT_TRUE(ended(ran, "no socket", "broken", {"is not a WebSocket"}));
  EXPECT_TRUE(ended(ran, "no client", "broken", {"Did you mean 'main'"}));
  EXPECT_TRUE(ended(ran, "missing", "broken", {"gave status 404"}));
  EXPECT_TRUE(ended(ran, "status", "regression", {"gave status 200"}));
}

TEST(Clients, BackgroundClientsAreCheckedToHaveKeptUp) {
  const Ran ran = run_with_relay(R"(
  - name: traffic
    steps:
      - connect: ${{ relay.url }}
      - background:
          count: 3
          every: 10ms
          keep_up: 0%
          first: { connect: "${{ relay.url }}" }
          do:
            - send: { json: { say: [ { from: "${{ client }}" } ], reply: { ok: 1 } } }
            - await: { json: { ok: 1 } }
      - await: { json: { from: background-2 } }
      - await: { json: { from: background-2 } }
      - await: { json: { from: background-2 } }
  - name: too slow
    steps:
      - background: { every: 5ms, do: { http: { post: "${{ relay.url }}", json: { after: 50 } } } }
      - sleep: 200ms
  - name: dropped
    steps:
      - background: { name: idle, first: { connect: "${{ relay.url }}" }, do: { sleep: 1ms } }
      - http: { post: "${{ relay.url }}", json: { close: true, late: 100 } }
)");
  EXPECT_TRUE(ended(ran, "traffic", "pass"));
  EXPECT_TRUE(ended(ran, "too slow", "broken", {"the load was lighter"}));
  EXPECT_TRUE(ended(ran, "dropped", "broken", {"'idle-0' lost its connection"}));
}

TEST(Rounds, JoinMilestonesThatComeInAnyOrder) {
  const Ran ran = run_with_relay(R"(
  - name: turns
    steps:
      - connect: { url: "${{ relay.url }}", client: watcher, count: 3 }
      - rounds:
          name: ask
          count: 2
          concurrent: 3
          budget: none
          between: { run: "echo ${{ cohort }} ${{ round }} >>${{ scratch }}/between" }
          cohorts:
            fresh:
              - http:
                  post: ${{ relay.url }}
                  json:
                    id: "job ${{ turn }}"
                    say: [ { early: true, id: "job ${{ turn }}", stages: { read: 7, all: 9 } } ]
                    late: 40
                    reply: { id: "job ${{ turn }}", room: "${{ round }}/${{ slot }}" }
                    fetch: ${{ model.url }}
                  save: { id: id, room: room }
            warm:
              - run: test ${{ room }} = ${{ round }}/${{ slot }}
              - send:
                  client: watcher-0
                  json:
                    id: ${{ turn }}
                    say: [ { early: true, id: "${{ turn }}", stages: { read: 1 } } ]
                    fetch: ${{ model.url }}
          milestones:
            done: { json: { streamed: "data: a\n\ndata: {\"n\":1}\n\n" }, all: true }
            early: { json: { early: true }, client: watcher-1, stages: stages }
            reply: { reply: true }
            asked: { mock: model }
            token: { mock: model, at: first_chunk }
      - run: { command: "cat ${{ scratch }}/between", stdout: { equals: "fresh 1\nwarm 0\nwarm 1" } }
)");
  ASSERT_TRUE(ran.exited(0));
  EXPECT_EQ(ran.results["metrics"].size(), 10);
  for (const Json& metric : ran.results["metrics"]) {
    EXPECT_EQ(metric["summary"]["count"], 6) << metric["name"];
  }
  ASSERT_EQ(ran.results["turns"].size(), 12);
  for (const Json& turn : ran.results["turns"]) {
    const auto at = turn["milestones"].get<std::map<std::string, double>>();
    EXPECT_LT(at.at("early"), at.at("done"));
    EXPECT_GE(at.at("token"), at.at("asked") + 59.99);
    EXPECT_GE(at.at("done"), at.at("asked") + 89.99);
    EXPECT_EQ(turn["stages"]["read"], plain_text(turn["label"]).starts_with("fresh") ? 7 : 1);
  }
}

TEST(Rounds, AMissingMilestoneFailsTheRun) {
  const Ran ran = run_with_relay(R"(
  - name: play
    matrix:
      case:
        - { name: missing, wait: 200ms, order: { say: [ { type: done, id: stranger } ] } }
        - { name: lost, wait: 9999s, order: { close: true } }
        - { name: failed, wait: 9999s, order: { say: [ { type: error } ] } }
    steps:
      - connect: ${{ relay.url }}
      - rounds:
          name: ${{ case.name }}
          budget: none
          cohorts: { a: { send: { json: "${{ case.order }}" } } }
          failure: { json: { type: error } }
          milestones: { done: { json: { type: done } } }
        timeout: ${{ case.wait }}
)");
  ASSERT_TRUE(ran.exited(3));
  EXPECT_TRUE(ended(ran, "play [missing]", "broken", {"'done' never came for the id a-0-0-0"}));
  EXPECT_TRUE(ended(ran, "play [lost]", "broken", {"lost its connection"}));
  EXPECT_TRUE(ended(ran, "play [failed]", "broken", {"a turn failed"}));
  EXPECT_EQ(ran.metric("missing_a_done_ms")["verdict"], "error");
}

TEST(Rounds, AMeasureAmongConcurrentStepsIsAMistake) {
  const Ran ran = run_with_relay(R"(
  - name: crowd
    steps:
      - background: { do: { measure: { name: one_ms, do: { run: "true" } } } }
)");
  ASSERT_TRUE(ran.exited(2));
  EXPECT_THAT(ran.output, HasSubstr("`measure` cannot stand in steps that run side by side"));
}

}  // namespace
}  // namespace framegate::e2e
