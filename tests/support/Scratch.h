#pragma once

#include "core/settings/Locations.h"

#include <QTemporaryDir>
#include <QTest>

namespace systole::testing {

/// Creates temporary project, home and "outside" folders, which are deleted with this object.
class Scratch
{
public:
    Scratch();
    ~Scratch();

    QString root() const { return path({}); }
    Locations locations() const;

    /// Returns the absolute path of `name`, which is relative to the project. "../outside/x" and "../home/x"
    /// reach the other two folders.
    QString path(const QString &name) const;
    QString write(const QString &name, const QByteArray &bytes) const;
    QByteArray read(const QString &name) const;
    bool exists(const QString &name) const;

    /// Runs a script in the project, as the user would, and returns its output. Aborts if the script fails.
    QString shell(const QString &script) const;

private:
    QTemporaryDir m_folder;
};

} // namespace systole::testing
