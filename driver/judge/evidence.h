#pragma once

#include <cstddef>
#include <vector>

namespace framegate {

// Where some figures are centred, given only that they are independent and symmetric about that
// centre. A few far ones, as a shared machine gives, hide nothing.
class Evidence {
 public:
  // `least_risk` is the smallest that will be asked for, and chooses the test.
  Evidence(std::vector<double> figures, double least_risk);

  double estimate() const { return solve(0); }
  // The centre lies beyond each with this risk.
  double low(double risk) const { return solve(critical(risk)); }
  double high(double risk) const { return solve(-critical(risk)); }
  bool excludes_zero(double risk) const;

 private:
  size_t size() const { return figures_.size(); }
  double score(double centre) const;
  double critical(double risk) const;
  double solve(double wanted_score) const;

  std::vector<double> figures_;
  bool by_rank_;
};

}  // namespace framegate
