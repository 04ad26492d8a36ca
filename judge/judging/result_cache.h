#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "base/hash.h"
#include "model/results.h"
#include "toolchain/cache_store.h"

struct sqlite3;
struct sqlite3_stmt;

namespace judge {

/// Results, and the hashes of large files, in an SQLite database that several judges may share.
/// Nothing here fails: a damaged database is started afresh, and any other trouble is a miss.
/// Safe to use from several threads.
class ResultCache {
 public:
  explicit ResultCache(CacheStore& store);
  ResultCache(const ResultCache&) = delete;
  ResultCache& operator=(const ResultCache&) = delete;
  ~ResultCache() { flush(); }

  /// Everything stored under one run key, by case key. The results have no names.
  std::map<Digest, CaseResult> results_of(const Digest& run);
  void store(const Digest& run, const Digest& case_key, const CaseResult& result);

  /// The hash of a file's content. Throws UserError when it cannot be read.
  Digest content_of(const std::string& path, const OpenFolder& folder = {});

  /// Writes what was stored, in one transaction. A judge that is killed loses only what came later.
  void flush();
  /// Flushes every few milliseconds, for as long as the thread lives.
  std::jthread keep_flushing();

 private:
  struct Row {
    Digest group;
    Digest key;
    std::string value;
  };
  struct Close {
    void operator()(sqlite3* database) const;
    void operator()(sqlite3_stmt* statement) const;
  };
  struct Connection {
    std::unique_ptr<sqlite3, Close> database;
    std::unique_ptr<sqlite3_stmt, Close> select, insert;
  };

  void open();
  /// Whether an SQLite status is good. It starts afresh after one that means damage.
  bool check(int status);
  std::vector<Row> rows_of(const Digest& group);
  void add(Row row);

  CacheStore& store_;
  std::string path_;
  std::mutex database_mutex_;
  Connection sql_;  ///< Empty when the database cannot be used.
  bool rebuilt_ = false;

  std::mutex pending_mutex_;
  std::vector<Row> pending_;
};

}  // namespace judge
