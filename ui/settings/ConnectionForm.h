#pragma once

#include "core/session/Backend.h"

#include <QWidget>

class QLineEdit;

namespace systole {

class Button;
class SpanLabel;
class Surface;
class TextLabel;

/// One provider's address and key, with a test of both.
class ConnectionForm : public QWidget
{
    Q_OBJECT

public:
    explicit ConnectionForm(Backend &backend, QWidget *parent = nullptr);

    /// Drops what has been typed and not committed.
    void present(const Provider &provider, bool showsAddress);
    /// With the address as it has been typed, which is empty if that is none.
    Provider provider() const;
    /// Whether a session could try it.
    bool isComplete() const;
    /// It has a key, or has passed a test without.
    bool isProven() const { return hasKey() || m_hasPassed; }

    /// Hands a key that has been typed to the backend, for the address that is shown.
    void commitKey();

    void addBeforeAddress(QWidget *widget);
    /// It shows after a test that has passed.
    void addToOutcome(QWidget *widget);

signals:
    void changed();
    /// The user has finished changing it to a valid one.
    void addressEntered();
    void connected(const QList<systole::ServedModel> &models);
    /// It works for this run even if this fails, which may be after the form is gone.
    void keyHandedOver(const QFuture<systole::Result<void>> &storing);

private:
    bool hasKey() const { return m_keySource != KeySource::None; }
    QWidget *makeOutcome();
    void lookForKey();
    void finishAddress();
    void test();
    void showOutcome(const QString &text, bool good);
    QString storageText() const;
    void refresh();

    Backend &m_backend;
    Provider m_provider;
    KeySource m_keySource = KeySource::None;
    std::stop_source m_attempt; ///< Whatever is under way is for what the form showed when it began.
    bool m_isTesting = false;
    bool m_hasPassed = false;
    QWidget *m_addressLine;
    QLineEdit *m_address;
    QLineEdit *m_key;
    Button *m_test;
    TextLabel *m_storage;
    Surface *m_outcome;
    SpanLabel *m_outcomeTitle;
    TextLabel *m_outcomeText;
    QWidget *m_afterSuccess;
};

} // namespace systole
