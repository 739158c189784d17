#pragma once

#include "tests/support/Scratch.h"

namespace systole::bench {

/// Creates a repository with `fileCount` small files, twenty to a folder. The first file is 0/0/0.cpp.
inline void makeRepository(const testing::Scratch &scratch, int fileCount)
{
    using namespace Qt::StringLiterals;
    for (int file = 0; file < fileCount; ++file)
        scratch.write(u"%1/%2/%3.cpp"_s.arg(file / 1000).arg(file / 20).arg(file),
                      QByteArray::number(file).repeated(400));
    scratch.shell(u"git init -q && git add . && git -c gc.auto=0 commit -qm all && git status && sync"_s);
}

} // namespace systole::bench
