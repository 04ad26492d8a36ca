// The distance from vertex 1 to vertex n, as a contestant would write it.
#include <bits/stdc++.h>
using namespace std;

int main() {
  int n, m;
  cin >> n >> m;
  map<int, vector<pair<int, long long>>> edges;
  for (int i = 0; i < m; ++i) {
    int from, to, length;
    cin >> from >> to >> length;
    edges[from].emplace_back(to, length);
  }
  map<int, long long> distance{{1, 0}};
  set<pair<long long, int>> frontier{{0, 1}};
  while (!frontier.empty()) {
    const auto [so_far, from] = *frontier.begin();
    frontier.erase(frontier.begin());
    for (const auto& [to, length] : edges[from]) {
      if (distance.count(to) && distance[to] <= so_far + length) continue;
      frontier.erase({distance[to], to});
      distance[to] = so_far + length;
      frontier.emplace(distance[to], to);
    }
  }
  cout << (distance.count(n) ? distance[n] : -1) << '\n';
}
