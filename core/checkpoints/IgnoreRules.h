#pragma once

#include "core/workspace/Git.h"

namespace systole {

/// What the .gitignore files under a folder say, whether or not it is a repository.
class IgnoreRules
{
public:
    explicit IgnoreRules(const QString &root);

    /// `path` is relative to the root, and ends in "/" if it is a folder.
    bool ignores(const QByteArray &path);

private:
    QString m_root;
    GitRepository m_repository; ///< In memory only, and made on first use.
};

} // namespace systole
