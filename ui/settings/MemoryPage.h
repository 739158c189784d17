#pragma once

#include "core/session/Backend.h"
#include "ui/settings/SettingsForm.h"

class QPlainTextEdit;

namespace systole {

/// The settings page that turns memory on or off and lets the user read and edit a project's notes.
class MemoryPage : public SettingsForm
{
    Q_OBJECT

public:
    /// `root` is empty if no project is open.
    MemoryPage(Backend &backend, const Settings &settings, const QString &root, QWidget *parent = nullptr);

    /// Saves the notes if the user has edited them.
    void commit();

signals:
    void saveStarted(const QFuture<systole::Result<void>> &saving);

private:
    Backend &m_backend;
    QString m_root;
    QString m_base;
    QPlainTextEdit *m_notes;
    TextLabel *m_place;
};

} // namespace systole
