#pragma once

// CLI11 is slow to compile, so headers name its type without including it.
namespace CLI {
class App;
}
