#pragma once

#include "core/session/Backend.h"

#include <QWidget>

class QLineEdit;
class QGridLayout;

namespace systole {

class Button;
class ModelPicker;
class RunLabel;
class StepBadge;
class Surface;
class TextLabel;

/// The first-run page, and the place to change the API key later.
class WelcomePage : public QWidget
{
    Q_OBJECT

public:
    WelcomePage(Backend &backend, const QString &modelId, QWidget *parent = nullptr);

    /// `destination` names the project to go on to; if it is empty, the page offers to pick a folder.
    void present(const QUrl &server, Backend::KeySource keySource, const QString &destination);
    void showProblem(const QString &text);

    /// Hands a key that has been typed to the backend.
    void commitKey();

signals:
    void folderRequested();
    void continueRequested();
    void saveStarted(const QFuture<systole::Result<void>> &saving);
    /// The key works for this run, but could not be stored.
    void keyNotStored(const QString &explanation);

private:
    void addKeyStep(QGridLayout *grid, const QString &modelId);
    void addFolderStep(QGridLayout *grid);
    void testConnection();
    void showOutcome(const QString &text, bool good);
    void refresh();

    Backend &m_backend;
    QUrl m_server;
    Backend::KeySource m_keySource = Backend::KeySource::None;
    QString m_destination;
    QString m_committedKey;
    StepBadge *m_keyBadge;
    StepBadge *m_folderBadge;
    QLineEdit *m_key;
    Button *m_test;
    TextLabel *m_storage;
    Surface *m_outcome;
    RunLabel *m_outcomeTitle;
    TextLabel *m_outcomeText;
    ModelPicker *m_modelPicker = nullptr;
    Button *m_open;
    TextLabel *m_problem;
};

} // namespace systole
